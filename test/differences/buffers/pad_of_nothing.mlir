// DIFFERENCE: `rewrite_in_destination_passing_style` in mlir-opt inserts a source without elements beyond the end of its pad, which is invalid; pyopt inserts nothing.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:     linalg.generic
// CHECK-NOT: tensor.insert_slice
// THEIRS:    out-of-bounds
func.func @f(%t: tensor<0xindex>) -> tensor<3xindex> {
  %padded = tensor.pad %t low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<0xindex> to tensor<3xindex>
  return %padded : tensor<3xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.rewrite_in_destination_passing_style %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
