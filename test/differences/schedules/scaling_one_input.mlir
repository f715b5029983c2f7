// DIFFERENCE: mlir-opt makes invalid IR when `use_scaling_algorithm` splits a reduction with one input; pyopt splits it.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.generic {{.*}} tensor<4xi32>, tensor<2x2xi1>)
// THEIRS: expected type of bb argument #0
func.func @f(%x: tensor<4xi32>, %y: tensor<i32>) -> tensor<i32> {
  %0 = linalg.reduce { arith.addi } ins(%x : tensor<4xi32>) outs(%y : tensor<i32>) dimensions = [0]
  return %0 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts:4 = transform.structured.split_reduction %op {split_factor = 2, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
