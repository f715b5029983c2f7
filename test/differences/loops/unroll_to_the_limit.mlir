// DIFFERENCE: mlir-opt lets the end of an unrolled loop wrap when the last step passes the type's limit; pyopt ends it at the old bound.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      %[[ALL:.+]] = arith.cmpi eq
// CHECK:      %[[END:.+]] = arith.select %[[ALL]]
// CHECK:      scf.for %{{.+}} to %[[END]]
// THEIRS-NOT: arith.cmpi
// THEIRS:     scf.for
func.func @four_steps_of_two_to_the_61(%runs: i1) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %step = arith.constant 0x2000000000000000 : index
  %most = arith.constant 0x7fffffffffffffff : index
  %end = arith.select %runs, %most, %zero : index
  %trips = scf.for %i = %zero to %end step %step iter_args(%count = %zero) -> index {
    %next = arith.addi %count, %one : index
    scf.yield %next : index
  }
  return %trips : index
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %op {factor = 2} : !op
    transform.yield
  }
}
