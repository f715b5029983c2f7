// RUN: pyopt %s --canonicalize --cse | FileCheck %s

!op = !transform.any_op

// Steps that only look are dropped when unused, and are never merged: a step in between may
// change what they find.
// CHECK-LABEL: @__transform_main
// CHECK-NEXT:    %[[FIRST:.+]] = transform.structured.match
// CHECK-NEXT:    transform.structured.generalize %[[FIRST]]
// CHECK-NEXT:    %[[SECOND:.+]] = transform.structured.match
// CHECK-NEXT:    transform.print %[[SECOND]]
// CHECK-NEXT:    transform.yield
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %unused = transform.get_parent_op %root : (!op) -> !op
    %first = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %generic = transform.structured.generalize %first : (!op) -> !op
    %second = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %same = transform.merge_handles %second : !op
    transform.print %same : !op
    transform.yield
  }
}
