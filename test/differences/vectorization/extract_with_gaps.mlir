// DIFFERENCE: mlir-opt reads neighbouring elements for a `tensor.extract` at any sum that has the last counter in it; pyopt reads a strided slice, or gathers.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      tensor.extract_slice %{{.+}}[%{{.+}}] [4] [2]
// CHECK:      vector.gather
// THEIRS-NOT: {{extract_slice|gather}}
func.func @f(%table: tensor<16xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]}
      outs(%out : tensor<4xi32>) {
  ^bb0(%old: i32):
    %j = linalg.index 0 : index
    %twice = arith.addi %j, %j : index
    %square = arith.muli %j, %j : index
    %uneven = arith.addi %square, %j : index
    %a = tensor.extract %table[%twice] : tensor<16xi32>
    %b = tensor.extract %table[%uneven] : tensor<16xi32>
    %v = arith.subi %a, %b : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
