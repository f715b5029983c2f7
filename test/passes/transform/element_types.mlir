// RUN: pyopt %s -split-input-file -transform-interpreter | FileCheck %s

// CHECK-LABEL: @partial_sums_of_vectors
// CHECK:       %[[ZERO:.+]] = arith.constant dense<0.000000e+00> : vector<2xf32>
// CHECK:       linalg.fill ins(%[[ZERO]]
func.func @partial_sums_of_vectors(%x: tensor<4xvector<2xf32>>, %y: tensor<vector<2xf32>>) -> tensor<vector<2xf32>> {
  %0 = linalg.reduce { arith.addf } ins(%x : tensor<4xvector<2xf32>>) outs(%y : tensor<vector<2xf32>>) dimensions = [0]
  return %0 : tensor<vector<2xf32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_pack_of_vectors_is_lowered
// CHECK:       %[[ZERO:.+]] = arith.constant dense<0.000000e+00> : vector<2xf32>
// CHECK:       tensor.yield %[[ZERO]]
func.func @a_pack_of_vectors_is_lowered(%x: tensor<4xvector<2xf32>>, %y: tensor<2x2xvector<2xf32>>) -> tensor<2x2xvector<2xf32>> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xvector<2xf32>> -> tensor<2x2xvector<2xf32>>
  return %0 : tensor<2x2xvector<2xf32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    %pack = transform.cast %op : !transform.any_op to !transform.op<"linalg.pack">
    %parts:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @an_op_on_vectors_is_packed
// CHECK:       linalg.generic {{.*}} tensor<2x2xvector<2xf32>>
func.func @an_op_on_vectors_is_packed(%x: tensor<4xvector<2xf32>>, %y: tensor<4xvector<2xf32>>) -> tensor<4xvector<2xf32>> {
  %0 = linalg.copy ins(%x : tensor<4xvector<2xf32>>) outs(%y : tensor<4xvector<2xf32>>) -> tensor<4xvector<2xf32>>
  return %0 : tensor<4xvector<2xf32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
