// RUN: not pyopt %s -transform-interpreter --verify-semantics 2>&1 | FileCheck %s

// Padding values that a script gives are trusted, and this one is wrong for a sum of products.
// CHECK: error: transform.structured.pad at line 15 (in -transform-interpreter) changed the results of @dot
func.func @dot(%x: tensor<7xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %x : tensor<7xf32>, tensor<7xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    %padded, %pads, %copy = transform.structured.pad %tile
        {padding_dimensions = [0], padding_values = [1.0 : f32, 1.0 : f32]} : (!op) -> (!op, !op, !op)
    transform.apply_licm to %loop : !op
    transform.yield
  }
}
