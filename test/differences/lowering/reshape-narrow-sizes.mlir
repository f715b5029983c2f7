// DIFFERENCE: `memref.reshape` loads `i32` sizes as `i32` and extends them; mlir-opt loads two at a time as an `i64`, or leaves a cast that nothing removes.
// RUN: pyopt %s -finalize-memref-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -finalize-memref-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       llvm.load %{{.+}} -> i32
// CHECK-NEXT:  llvm.sext
// THEIRS:      llvm.getelementptr %{{.+}} -> !llvm.ptr, i32
// THEIRS-NEXT: llvm.load %{{.+}} -> i64
func.func @any_rank(%m: memref<?xf32>, %shape: memref<?xi32>) -> memref<*xf32> {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<?xi32>) -> memref<*xf32>
  return %0 : memref<*xf32>
}
