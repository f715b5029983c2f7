// DIFFERENCE: mlir-opt crashes when `fold_add_into_dest` meets a function argument; pyopt takes it as any other value.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ sh -c 'mlir-opt-22 %s -transform-interpreter 2>&1; true' | FileCheck %s --check-prefix=THEIRS %}

// THEIRS: Stack dump
// CHECK: linalg.add
func.func @starts_from_an_argument(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %bias = arith.constant dense<7> : tensor<2x2xi32>
  %0 = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = linalg.add ins(%0, %bias : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !op
    transform.yield
  }
}
