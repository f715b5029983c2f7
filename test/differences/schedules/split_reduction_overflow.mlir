// DIFFERENCE: mlir-opt keeps `overflow<nsw>` on a sum whose terms it regroups; pyopt drops it, as a part may overflow where the whole does not.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK-NOT: overflow
// THEIRS:    overflow<nsw>
func.func @sum(%x: tensor<4xi8>, %s: tensor<i8>) -> tensor<i8> {
  %r = linalg.reduce ins(%x : tensor<4xi8>) outs(%s : tensor<i8>) dimensions = [0] (%in: i8, %sum: i8) {
    %new = arith.addi %in, %sum overflow<nsw> : i8
    linalg.yield %new : i8
  }
  return %r : tensor<i8>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %new:4 = transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
