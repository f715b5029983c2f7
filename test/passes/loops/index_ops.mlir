// RUN: pyopt %s -affine-expand-index-ops --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @digits_come_from_strides
// CHECK:         arith.floordivsi %{{.+}}, %c12
// CHECK:         arith.remsi %{{.+}}, %c12
// CHECK:         arith.divsi %{{.+}}, %c4
// CHECK:         arith.remsi %{{.+}}, %c4
func.func @digits_come_from_strides(%x: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %x into (3, 4) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: func.func @invariant_terms_are_added_first
// CHECK:         scf.for %[[I:arg[0-9]+]] = %
// CHECK:           %[[VARYING:.+]] = arith.muli %[[I]], %c12
// CHECK:           %[[FIXED:.+]] = arith.addi
// CHECK:           arith.addi %[[FIXED]], %[[VARYING]]
func.func @invariant_terms_are_added_first(%j: index, %k: index) -> index {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c1 to %c3 step %c1 iter_args(%last = %j) -> index {
    %1 = affine.linearize_index [%i, %j, %k] by (3, 4) : index
    scf.yield %1 : index
  }
  return %0 : index
}
