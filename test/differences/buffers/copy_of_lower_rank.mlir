// DIFFERENCE: `insert_slice_to_copy` in mlir-opt makes invalid IR of an insertion that adds unit dimensions; pyopt copies into a slice without them.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.copy {{.*}} outs(%{{.+}} : tensor<2xi32>)
// THEIRS: expected operand #0 rank (1) to match
func.func @f(%t: tensor<2x2xi32>, %row: tensor<2xi32>) -> tensor<2x2xi32> {
  %new = tensor.insert_slice %row into %t[0, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<2x2xi32>
  return %new : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    %copy = transform.structured.insert_slice_to_copy %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
