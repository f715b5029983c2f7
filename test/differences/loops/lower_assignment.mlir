// DIFFERENCE: `-lower-affine` crashes mlir-opt on an `affine.parallel` that reduces by "assign"; pyopt gives an error.
// RUN: pyopt %s -lower-affine --verify-diagnostics
// RUN: %if mlir-opt-22 %{ sh -c "! mlir-opt-22 %s -lower-affine" %}

func.func @assignment_is_no_reduction(%x: f32) -> f32 {
  // expected-error @below {{has a reduction, 'assign' of f32, that no arith op computes}}
  %0 = affine.parallel (%i) = (0) to (3) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}
