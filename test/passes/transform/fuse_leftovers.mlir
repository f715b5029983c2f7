// As mlir-opt does, fusion leaves a dead copy of a producer that it cannot tile, and of its slice.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s

// CHECK:      scf.for {{.*}} iter_args(%[[CARRIED:.+]] = %
// CHECK:        %[[COPY:.+]] = tensor.empty()
// CHECK-NEXT:   tensor.extract_slice %[[COPY]]
// CHECK-NEXT:   tensor.extract_slice %[[CARRIED]]
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %r = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %r:2 = transform.structured.fuse %exp tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
