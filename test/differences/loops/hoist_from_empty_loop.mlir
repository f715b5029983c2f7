// DIFFERENCE: mlir-opt hoists a store, or an op that may fail, out of an affine loop that may never run; pyopt leaves it.
// RUN: pyopt %s -affine-loop-invariant-code-motion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-invariant-code-motion | FileCheck %s --check-prefix=THEIRS %}

// CHECK: affine.for
// CHECK-NEXT: affine.store
// THEIRS: affine.store
// THEIRS-NEXT: affine.for
func.func @never(%a: memref<i32>, %x: i32) {
  affine.for %i = 0 to 0 {
    affine.store %x, %a[] : memref<i32>
  }
  return
}
