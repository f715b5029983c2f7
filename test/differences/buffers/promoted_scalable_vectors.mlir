// DIFFERENCE: mlir-opt promotes a tile of scalable vectors to a buffer that holds only the shortest ones; pyopt refuses.
// RUN: not pyopt %s -transform-interpreter 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  the size of an element is not known
// THEIRS: memref.alloc() : memref<16xi8>
func.func @f(%x: memref<4xvector<[2]xi32>>, %y: memref<4xvector<[2]xi32>>) {
  linalg.copy ins(%x : memref<4xvector<[2]xi32>>) outs(%y : memref<4xvector<[2]xi32>>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %promoted = transform.structured.promote %tile : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
