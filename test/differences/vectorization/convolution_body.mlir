// DIFFERENCE: mlir-opt adds the terms of a convolution of booleans modulo 2; pyopt takes their `or`, as the body does.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  vector.outerproduct {{.*}}kind<or>
// THEIRS: vector.outerproduct {{.*}}kind<add>
func.func @f(%x: tensor<3xi1>, %k: tensor<2xi1>, %out: tensor<2xi1>) -> tensor<2xi1> {
  %r = linalg.conv_1d ins(%x, %k : tensor<3xi1>, tensor<2xi1>) outs(%out : tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
