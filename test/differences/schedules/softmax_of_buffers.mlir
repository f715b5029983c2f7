// DIFFERENCE: mlir-opt makes invalid IR when it decomposes a softmax on buffers; pyopt allocates a buffer for the rows.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  %[[ROWS:.+]] = memref.alloc() : memref<2xf32>
// CHECK:  memref.dealloc %[[ROWS]]
// THEIRS: expected to have pure tensor or buffer semantics
func.func @f(%x: memref<2x3xf32>, %y: memref<2x3xf32>) {
  linalg.softmax dimension(1) ins(%x : memref<2x3xf32>) outs(%y : memref<2x3xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
