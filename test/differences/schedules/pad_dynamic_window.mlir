// DIFFERENCE: mlir-opt pads by a negative amount when a dynamic input is longer than its windows reach; pyopt never shrinks an operand.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      affine.max
// THEIRS-NOT: affine.max
func.func @long_input(%x: tensor<?xi32>, %w: tensor<2xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xi32>, tensor<2xi32>) outs(%y : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    %new:2 = transform.structured.pad_tiling_interface %op to padding_sizes [4] {padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!op) -> (!op, !op)
    transform.yield
  }
}
