// RUN: pyopt %s -transform-interpreter -test-transform-dialect-erase-schedule -canonicalize -cse \
// RUN:   --verify-semantics --verify-diagnostics --split-input-file | FileCheck %s

// The loop carries the padded tile, whose corner is written back once.
// CHECK-LABEL: func.func @accumulator
// CHECK:         scf.for
// CHECK:           %[[PADDED:.+]] = tensor.pad
// CHECK:           %[[SUM:.+]] = scf.for {{.*}} iter_args(%[[TILE:.+]] = %[[PADDED]]) -> (tensor<4xf32>)
// CHECK:             %[[NEXT:.+]] = linalg.matvec {{.*}} outs(%[[TILE]] :
// CHECK-NEXT:        scf.yield %[[NEXT]]
// CHECK:           tensor.extract_slice %[[SUM]][0] [%{{.+}}] [1]
// DIFFERS: tiling/hoisted_accumulator
func.func @accumulator(%a: tensor<10x7xf32>, %x: tensor<7xf32>, %y: tensor<10xf32>) -> tensor<10xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<10x7xf32>, tensor<7xf32>) outs(%y : tensor<10xf32>) -> tensor<10xf32>
  return %r : tensor<10xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
    %padded, %pads, %copy = transform.structured.pad %tile {padding_dimensions = [0, 1]} : (!op) -> (!op, !op, !op)
    %init = transform.get_producer_of_operand %padded[2] : (!op) -> !op
    %hoisted = transform.structured.hoist_pad %init by 1 loops : (!op) -> !op
    transform.yield
  }
}

// -----

// A rotation is not its own inverse.
// CHECK-LABEL: func.func @transposed_tiles
// CHECK:         scf.for {{.*}} -> (tensor<2x3x5x4xf32>)
// CHECK:           linalg.transpose {{.*}} permutation = [1, 2, 0]
// CHECK:         scf.for
// CHECK:           linalg.transpose {{.*}} permutation = [2, 0, 1]
// DIFFERS: tiling/transposed_tiles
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

// -----

func.func @pooling_window(%x: tensor<1x8x1xf32>, %w: tensor<3xf32>, %y: tensor<1x6x1xf32>) -> tensor<1x6x1xf32> {
  // expected-note @below {{target op}}
  %r = linalg.pooling_nwc_max ins(%x, %w : tensor<1x8x1xf32>, tensor<3xf32>) outs(%y : tensor<1x6x1xf32>) -> tensor<1x6x1xf32>
  return %r : tensor<1x6x1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pooling_nwc_max"]} in %root : (!op) -> !op
    // A wider window reads real elements, whatever the padding holds.
    // expected-error @below {{failed to pad op: no padding value leaves the reduction unchanged}}
    %padded, %pads, %copy = transform.structured.pad %op pad_to_multiple_of [4]
        {padding_dimensions = [3], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
