// DIFFERENCE: mlir-opt turns an `scf.forall` whose step is zero into an invalid `scf.parallel`; pyopt refuses.
// RUN: not pyopt %s -transform-interpreter 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  error: {{.*}}an scf.parallel needs positive steps
// THEIRS: constant step operand must be positive
func.func @stuck(%end: index, %last: memref<index>) {
  scf.forall (%i) = (0) to (%end) step (0) {
    memref.store %i, %last[] : memref<index>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %new = transform.loop.forall_to_parallel %op : (!op) -> !op
    transform.yield
  }
}
