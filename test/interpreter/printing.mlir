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

// RUN: pyopt-run %s --entry=formatted | FileCheck %s --check-prefix=PRINTF --strict-whitespace
// PRINTF: -1 is ffffffff;  2.50%
llvm.mlir.global constant @format("%d is %x; %5.2f%%\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @formatted() {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.mlir.constant(-1 : i32) : i32
  %x = llvm.mlir.constant(2.5 : f64) : f64
  %count = llvm.call @printf(%format, %n, %n, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, f64) -> i32
  llvm.return
}
