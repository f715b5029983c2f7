// DIFFERENCE: mlir-opt leaves invalid IR when `hoist_pad` transposes by a permutation that is not its own inverse; pyopt transposes back.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  permutation = [1, 2, 0]
// CHECK:  permutation = [2, 0, 1]
// THEIRS: error: 'linalg.transpose' op dim(result, 0)
func.func @transposed_tiles(%x: tensor<6x3x5xf32>, %y: tensor<6x3x5xf32>) -> tensor<6x3x5xf32> {
  %r = linalg.negf ins(%x : tensor<6x3x5xf32>) outs(%y : tensor<6x3x5xf32>) -> tensor<6x3x5xf32>
  return %r : tensor<6x3x5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    %padded, %pads, %copy = transform.structured.pad %tile
        {padding_dimensions = [0], padding_values = ["1.5", 0.0 : f32], copy_back_op = "linalg.copy"} : (!op) -> (!op, !op, !op)
    %input = transform.get_producer_of_operand %padded[0] : (!op) -> !op
    %hoisted = transform.structured.hoist_pad %input by 1 loops, transpose by [1, 2, 0] : (!op) -> !op
    transform.yield
  }
}
