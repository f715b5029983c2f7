// DIFFERENCE: When `pack` refuses an op, mlir-opt stops the script even under `failures(suppress)`; pyopt goes on.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.conv_1d
// THEIRS: error: data tiling failed
func.func @f(%x: tensor<7xf32>, %w: tensor<5xf32>, %y: tensor<3xf32>) {
  %r = linalg.conv_1d ins(%x, %w : tensor<7xf32>, tensor<5xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%convolution: !op):
      %packed = transform.structured.pack %convolution packed_sizes = [2, 0] : (!op) -> !op
    }
    transform.yield
  }
}
