// RUN: not pyopt %s -split-input-file -transform-interpreter 2>&1 | FileCheck %s

// CHECK: error: {{.*}}no constant can fill the rest of a tile
func.func @full_tiles_of_vectors(%x: memref<5xvector<2xi32>>, %y: memref<5xvector<2xi32>>) {
  linalg.copy ins(%x : memref<5xvector<2xi32>>) outs(%y : memref<5xvector<2xi32>>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %promoted = transform.structured.promote %tile {use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: {{.*}}no constant can fill the rest of a tile
func.func @full_tiles_of_unsigned_integers(%x: memref<5xui8>, %y: memref<5xui8>) {
  linalg.copy ins(%x : memref<5xui8>) outs(%y : memref<5xui8>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %promoted = transform.structured.promote %tile {use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: {{.*}}no op makes a constant of an operand's element type
func.func @an_unsigned_padding_value(%x: tensor<5xui8>, %y: tensor<5xui8>) -> tensor<5xui8> {
  %0 = linalg.copy ins(%x : tensor<5xui8>) outs(%y : tensor<5xui8>) -> tensor<5xui8>
  return %0 : tensor<5xui8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0 : ui8, 0 : ui8], padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
