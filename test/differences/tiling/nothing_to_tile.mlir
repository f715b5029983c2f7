// DIFFERENCE: mlir-opt tiles an op that has no elements, and ignores sizes beyond the loops of an op in `tile_using_forall`; pyopt refuses both.
// RUN: not pyopt %s -transform-interpreter --split-input-file 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter --split-input-file | FileCheck %s --check-prefix=THEIRS %}

// CHECK-DAG:    error: {{.*}} an operand has no elements
// THEIRS-LABEL: func.func @f(
// THEIRS:       scf.for
!op = !transform.any_op
func.func @f(%x: tensor<0xf32>) -> tensor<0xf32> {
  %0 = linalg.exp ins(%x : tensor<0xf32>) outs(%x : tensor<0xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-DAG:    error: {{.*}} more sizes are given than the op has loops
// THEIRS-LABEL: func.func @f(
// THEIRS:       scf.forall
!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_forall %op tile_sizes [2, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}
