// DIFFERENCE: mlir-opt takes a scalable size `[N]` to fit a loop of N iterations exactly; pyopt masks the lanes beyond N.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      vector.mask {{.*}} vector.multi_reduction
// THEIRS-NOT: vector.mask
func.func @f(%x: tensor<4xi32>, %out: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.maxsi } ins(%x : tensor<4xi32>) outs(%out : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [[4]] : !transform.any_op
    transform.yield
  }
}
