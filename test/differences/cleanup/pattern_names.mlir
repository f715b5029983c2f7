// DIFFERENCE: mlir-opt knows a pattern only with its C++ namespace, as in `(anonymous namespace)::AddIAddConstant`; pyopt also without.
// RUN: pyopt %s -canonicalize=disable-patterns=AddIAddConstant --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize=disable-patterns=AddIAddConstant | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      arith.addi
// CHECK-NEXT: arith.addi
// THEIRS:     arith.constant 6
func.func @add_twice(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %0 = arith.addi %x, %three : i32
  %1 = arith.addi %0, %three : i32
  return %1 : i32
}
