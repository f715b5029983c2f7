// DIFFERENCE: mlir-opt pads each operand by itself, which leaves a convolution's input too short; pyopt pads loops, and sizes each operand through its indexing map.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// With the output padded to 8, the input needs 10 elements.
// CHECK:  linalg.conv_1d ins({{.*}} : tensor<10xf32>, tensor<3xf32>) outs(%{{.+}} : tensor<8xf32>)
// THEIRS: error: {{.*}} greater than or equal to 10, but found 8
func.func @window(%x: tensor<8xf32>, %w: tensor<3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<8xf32>, tensor<3xf32>) outs(%y : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    %r:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
