// DIFFERENCE: mlir-opt starts every copy's accumulator from the loop's init, and regroups float arithmetic; pyopt starts further ones from the identity, and passes a float from copy to copy.
// RUN: pyopt %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" | FileCheck %s --check-prefix=THEIRS %}

// CHECK: step 2 iter_args(%{{[^,]+}}) -> (f32)
// THEIRS: step 2 iter_args({{.+}}) -> (f32, f32)
func.func @sum(%a: memref<4xf32>, %x: f32) -> f32 {
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %x) -> f32 {
    %y = affine.load %a[%i] : memref<4xf32>
    %1 = arith.addf %sum, %y : f32
    affine.yield %1 : f32
  }
  return %0 : f32
}
