// DIFFERENCE: mlir-opt runs `-affine-loop-unroll` and `-affine-loop-unroll-jam` only inside `func.func(...)` in a pipeline; pyopt also takes them as flags.
// RUN: pyopt %s -affine-loop-unroll=unroll-factor=-1 --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -affine-loop-unroll=unroll-factor=-1 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.store
// CHECK:  affine.store
// THEIRS: error: unable to schedule pass 'AffineLoopUnroll'
func.func @f(%m: memref<2xindex>) {
  affine.for %i = 0 to 2 {
    affine.store %i, %m[%i] : memref<2xindex>
  }
  return
}
