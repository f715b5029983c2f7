// DIFFERENCE: mlir-opt gives each jammed copy its own carried value even if that is no reduction, and keeps only the first; pyopt refuses.
// RUN: pyopt %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" --explain 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" | FileCheck %s --check-prefix=THEIRS %}

// CHECK: declined {{.*}} what it carries passes through an inner loop
// THEIRS: :2 = affine.for {{.*}} step 2
func.func @threaded(%x: index) -> index {
  %0 = affine.for %i = 0 to 4 iter_args(%outer = %x) -> index {
    %1 = affine.for %j = 0 to 3 iter_args(%inner = %outer) -> index {
      %2 = arith.subi %i, %inner : index
      affine.yield %2 : index
    }
    affine.yield %1 : index
  }
  return %0 : index
}
