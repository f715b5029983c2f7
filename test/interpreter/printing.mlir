// RUN: pyopt-run %s | FileCheck %s --strict-whitespace
// RUN: pyopt %s -finalize-memref-to-llvm -convert-arith-to-llvm -convert-func-to-llvm -reconcile-unrealized-casts -o %t
// RUN: pyopt-run %t | FileCheck %s --strict-whitespace

// What is printed is a result, but for addresses and times.
// RUN: pyopt-equiv %s %t --entry=main
// RUN: sed 's/constant -3/constant -4/' %s > %t.changed
// RUN: not pyopt-equiv %s %t.changed --entry=main | FileCheck %s --check-prefix=DIFFERS
// DIFFERS: line 4 of what it prints was '-3, --' and is now '-4, --'

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printComma()
func.func private @printNewline()
func.func private @rtclock() -> f64

memref.global @table : memref<2x2xf32> = dense<[[1.0, 0.1], [2.5e10, 0xFFC00000]]>

// CHECK:      Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
// CHECK-NEXT: {{^}}{{\[}}[1,   0.1],
// CHECK-NEXT: {{^}} [2.5e+10,   -nan]]
// As from mlir-runner in a pipe, the result follows the last buffer.
// CHECK-NEXT: {{^}}7
// CHECK-NEXT: {{^}}-3, {{[0-9.e-]+$}}
func.func @main() -> i32 {
  %start = call @rtclock() : () -> f64
  %table = memref.get_global @table : memref<2x2xf32>
  %unranked = memref.cast %table : memref<2x2xf32> to memref<*xf32>
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  %number = arith.constant -3 : i64
  call @printI64(%number) : (i64) -> ()
  call @printComma() : () -> ()
  %end = call @rtclock() : () -> f64
  %seconds = arith.subf %end, %start : f64
  call @printF64(%seconds) : (f64) -> ()
  call @printNewline() : () -> ()
  %status = arith.constant 7 : i32
  return %status : i32
}
