// DIFFERENCE: mlir-opt refuses to split or tile a sum of complex numbers into partial results; pyopt starts them from zero.
// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -split-input-file -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: @tiled
// CHECK:       %[[ZERO:.+]] = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32]
// CHECK:       linalg.fill ins(%[[ZERO]]
// THEIRS:      Failed to get an identity value
func.func @tiled(%x: tensor<4xcomplex<f32>>, %y: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %0 = linalg.reduce { complex.add } ins(%x : tensor<4xcomplex<f32>>) outs(%y : tensor<complex<f32>>) dimensions = [0]
  return %0 : tensor<complex<f32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @split
// CHECK:       %[[ZERO:.+]] = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32]
// CHECK:       linalg.fill ins(%[[ZERO]]
// THEIRS:      failed to apply
func.func @split(%x: tensor<4xcomplex<f32>>, %y: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %0 = linalg.reduce { complex.add } ins(%x : tensor<4xcomplex<f32>>) outs(%y : tensor<complex<f32>>) dimensions = [0]
  return %0 : tensor<complex<f32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts:4 = transform.structured.split_reduction %op {split_factor = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
