// DIFFERENCE: mlir-opt divides integers by the lanes that a mask turns off, which may trap; pyopt divides those by 1.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      %[[SAFE:.+]] = arith.select
// CHECK-NEXT: arith.divui %{{.+}}, %[[SAFE]]
// THEIRS-NOT: arith.select
func.func @f(%x: tensor<3xi32>) -> tensor<3xi32> {
  %by = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = linalg.div_unsigned ins(%x, %by : tensor<3xi32>, tensor<3xi32>) outs(%x : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.div_unsigned"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
