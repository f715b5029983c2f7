// RUN: pyopt %s -sccp --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @branch_that_is_ruled_out_adds_nothing
// CHECK:         %[[TWO:.+]] = arith.constant 2 : i32
// CHECK:         return %[[TWO]]
func.func @branch_that_is_ruled_out_adds_nothing(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %yes = arith.cmpi eq, %one, %one : i32
  cf.cond_br %yes, ^end(%one : i32), ^other
^other:
  cf.br ^end(%x : i32)
^end(%y: i32):
  %z = arith.addi %y, %y : i32
  return %z : i32
}

// CHECK-LABEL: func.func @only_one_carried_value_is_fixed
// CHECK:         %[[ONE:.+]] = arith.constant 1 : index
// CHECK:         %[[LOOP:.+]]:2 = scf.for
// CHECK:         return %[[ONE]], %[[LOOP]]#1
func.func @only_one_carried_value_is_fixed() -> (index, index) {
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %0:2 = scf.for %i = %one to %five step %one iter_args(%p = %one, %s = %one) -> (index, index) {
    %1 = arith.muli %p, %p : index
    %2 = arith.addi %s, %s : index
    scf.yield %1, %2 : index, index
  }
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: func.func private @all_callers_are_known
// CHECK:         %[[NINE:.+]] = arith.constant 9 : i32
// CHECK:         return %[[NINE]]
func.func private @all_callers_are_known(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @anyone_may_call
// CHECK-NEXT:    arith.muli
func.func @anyone_may_call(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @caller
// CHECK:         %[[NINE:.+]] = arith.constant 9 : i32
// CHECK:         call @anyone_may_call(%[[NINE]])
func.func @caller() -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @all_callers_are_known(%three) : (i32) -> i32
  %1 = call @anyone_may_call(%0) : (i32) -> i32
  return %1 : i32
}

// CHECK-LABEL: func.func @each_dialect_keeps_its_own_constant
// CHECK-DAG:     %[[OF_INDEX:.+]] = index.constant 2
// CHECK-DAG:     %[[OF_ARITH:.+]] = arith.constant 2 : index
// CHECK:         return %[[OF_INDEX]], %[[OF_ARITH]]
func.func @each_dialect_keeps_its_own_constant() -> (index, index) {
  %one = index.constant 1
  %sum = index.add %one, %one
  %two = arith.constant 2 : index
  return %sum, %two : index, index
}
