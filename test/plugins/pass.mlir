// DEFINE: %{pyopt} = pyopt --load-pass-plugin=%examples/plugins/shifts.py
// RUN: %{pyopt} %s --multiply-to-shift | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: %{pyopt} %s -p 'builtin.module(multiply-to-shift{smallest=4})' | FileCheck %s --check-prefixes=CHECK,LARGE
// RUN: %{pyopt} --help=multiply-to-shift | FileCheck %s --check-prefix=HELP

// HELP: Turn x * 2**k into x << k
// HELP: smallest=INT default: 2

// CHECK-LABEL: @powers_of_two
// ALL:           arith.shli
// LARGE:         arith.muli
// CHECK:         %[[THREE:.+]] = arith.constant 3
// CHECK-NEXT:    arith.shli %{{.+}}, %[[THREE]]
// CHECK-NEXT:    arith.muli
func.func @powers_of_two(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %eight = arith.constant 8 : i32
  %six = arith.constant 6 : i32
  %0 = arith.muli %x, %two : i32
  %1 = arith.muli %0, %eight : i32
  %2 = arith.muli %1, %six : i32
  return %2 : i32
}
