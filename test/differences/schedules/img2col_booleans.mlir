// DIFFERENCE: mlir-opt sums booleans modulo 2 when it turns their convolution into a product; pyopt keeps the `ori`.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  arith.ori
// THEIRS: arith.addi
func.func @f(%x: tensor<1x1x1x2xi1>, %w: tensor<1x1x2x1xi1>, %y: tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xi1> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x1x1x2xi1>, tensor<1x1x2x1xi1>) outs(%y : tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xi1>
  return %0 : tensor<1x1x1x1xi1>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts:2 = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
