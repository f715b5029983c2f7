// DIFFERENCE: mlir-opt refuses to turn a dilated convolution into a product; pyopt gathers its windows too.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.generic {{.*}} outs(%{{.+}} : tensor<1x1x4xi32>)
// THEIRS: failed to apply
func.func @dilated(%x: tensor<1x3x3x1xi32>, %w: tensor<2x2x1x2xi32>, %y: tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32> {
  %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<2> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%x, %w : tensor<1x3x3x1xi32>, tensor<2x2x1x2xi32>) outs(%y : tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  return %r : tensor<1x1x1x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %new:2 = transform.structured.convert_conv2d_to_img2col %op : (!op) -> (!op, !op)
    transform.yield
  }
}
