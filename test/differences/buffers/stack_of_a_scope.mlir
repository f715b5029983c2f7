// DIFFERENCE: mlir-opt moves a buffer that leaves a `memref.alloca_scope` onto the stack of that scope; pyopt keeps it on the heap.
// RUN: pyopt %s -promote-buffers-to-stack --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -promote-buffers-to-stack | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  memref.alloc()
// THEIRS: memref.alloca()
func.func @f(%x: i32) -> i32 {
  %kept = memref.alloca_scope -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.store %x, %new[] : memref<i32>
    memref.alloca_scope.return %new : memref<i32>
  }
  %y = memref.load %kept[] : memref<i32>
  return %y : i32
}
