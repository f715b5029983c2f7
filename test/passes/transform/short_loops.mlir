// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_factor_beyond_the_trips_leaves_only_the_remainder
// CHECK:       %[[R:.+]] = scf.for {{.*}} iter_args(%{{.+}} = %arg0)
// CHECK-NOT:   scf.for
// CHECK:       return %[[R]]
func.func @a_factor_beyond_the_trips_leaves_only_the_remainder(%x: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = scf.for %i = %zero to %three step %one iter_args(%sum = %x) -> index {
    %new = arith.addi %sum, %i : index
    scf.yield %new : index
  }
  return %r : index
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %loop {factor = 4} : !op
    transform.yield
  }
}
