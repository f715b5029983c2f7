// DIFFERENCE: After hoisting a broadcast, mlir-opt starts every iteration from the initial part, and broadcasts even if the loop never runs; pyopt carries the part, and keeps the initial vector in that case.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       scf.for {{.*}} iter_args(%[[PART:.+]] = %{{.+}}) -> (vector<2xi32>)
// CHECK-NEXT:    arith.addi %[[PART]], %[[PART]]
// CHECK:       vector.broadcast
// CHECK:       arith.select
// THEIRS:      %[[FIRST:.+]] = vector.extract
// THEIRS:        arith.addi %[[FIRST]], %[[FIRST]]
func.func @f(%x: vector<3x2xi32>, %is_run: i1) -> vector<3x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = arith.select %is_run, %c3, %c0 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %x) -> vector<3x2xi32> {
    %row = vector.extract %v[1] : vector<2xi32> from vector<3x2xi32>
    %twice = arith.addi %row, %row : vector<2xi32>
    %all = vector.broadcast %twice : vector<2xi32> to vector<3x2xi32>
    scf.yield %all : vector<3x2xi32>
  }
  return %r : vector<3x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.hoist_redundant_vector_broadcasts %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
