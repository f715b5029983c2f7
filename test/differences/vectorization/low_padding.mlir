// DIFFERENCE: mlir-opt vectorizes some pads as if their low borders were at the high end; pyopt writes the source at its offset.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:          vector.broadcast
// CHECK-COUNT-2:  vector.transfer_write
// THEIRS:         vector.transfer_write
// THEIRS-NOT:     vector.transfer_write
func.func @f(%x: tensor<2x3xf32>, %p: f32) -> tensor<3x5xf32> {
  %r = tensor.pad %x low[1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<2x3xf32> to tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [8, 8] : !transform.any_op
    transform.yield
  }
}
