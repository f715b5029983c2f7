// DIFFERENCE: Deallocation in mlir-opt makes invalid IR of an `affine.for` that carries a buffer; pyopt has it carry the flag too.
// RUN: pyopt %s -ownership-based-buffer-deallocation --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -ownership-based-buffer-deallocation 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.for {{.*}} -> (memref<i32>, i1)
// THEIRS: does not match with the total size
func.func @f(%m: memref<i32>) -> i32 {
  %last = affine.for %i = 0 to 3 iter_args(%old = %m) -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.copy %old, %new : memref<i32> to memref<i32>
    affine.yield %new : memref<i32>
  }
  %x = memref.load %last[] : memref<i32>
  return %x : i32
}
