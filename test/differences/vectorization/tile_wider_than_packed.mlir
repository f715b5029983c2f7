// DIFFERENCE: mlir-opt vectorizes a pack or an unpack with inner sizes other than its tiles', which moves the elements; pyopt declines.
// RUN: pyopt %s -transform-interpreter --verify-diagnostics -o %t
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// THEIRS: vector.shape_cast %{{.+}} : vector<2x4xf32> to vector<8xf32>
func.func @f(%x: tensor<2x2xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{the inner vector sizes are not known to be the tile sizes}}
  %r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<2x2xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [2, 4] : !transform.any_op
    transform.yield
  }
}
