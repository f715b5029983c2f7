// DIFFERENCE: mlir-opt unrolls and jams whatever the dependences are; pyopt refuses if two accesses would change places.
// RUN: pyopt %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" | FileCheck %s --check-prefix=THEIRS %}

// CHECK-NOT: step
// THEIRS: step 2
func.func @skewed(%a: memref<5x5xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %a[%i, %j + 1] : memref<5x5xi32>
      affine.store %x, %a[%i + 1, %j] : memref<5x5xi32>
    }
  }
  return
}
