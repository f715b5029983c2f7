// DIFFERENCE: When the unrolled step overflows a narrow loop's type, mlir-opt loses iterations; pyopt refuses.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK: scf.for unsigned
// THEIRS: arith.subi
// THEIRS-NEXT: return
!op = !transform.any_op
func.func @three_iterations(%x: i2) -> i2 {
  %start = arith.constant 0 : i2
  %end = arith.constant -1 : i2
  %one = arith.constant 1 : i2
  %0 = scf.for unsigned %i = %start to %end step %one iter_args(%rest = %x) -> i2 : i2 {
    %1 = arith.subi %i, %rest : i2
    scf.yield %1 : i2
  }
  return %0 : i2
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.sequence %loop : !op failures(suppress) {
    ^bb0(%target: !op):
      transform.loop.unroll %target {factor = 2} : !op
    }
    transform.yield
  }
}
