// DIFFERENCE: `bufferize_to_allocation` in mlir-opt makes invalid IR of a `tensor.pad` whose value depends on the position; pyopt fills the buffer.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.generic {{.*}} outs(%{{.+}} : memref<3xindex>)
// THEIRS: expected the number of tensor results
func.func @f(%t: tensor<2xindex>) -> tensor<3xindex> {
  %padded = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<3xindex>
  return %padded : tensor<3xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %buffer, %made = transform.structured.bufferize_to_allocation %op : !transform.any_op
    transform.yield
  }
}
