// RUN: pyopt %s --canonicalize --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: @constant_digits
// CHECK-DAG:     %[[HIGH:.+]] = arith.constant -1 : index
// CHECK-DAG:     %[[LOW:.+]] = arith.constant 1 : index
// CHECK-DAG:     %[[WHOLE:.+]] = arith.constant -9 : index
// CHECK:         return %[[HIGH]], %[[LOW]], %[[WHOLE]]
func.func @constant_digits() -> (index, index, index) {
  %x = arith.constant -3 : index
  %four = arith.constant 4 : index
  %0:2 = affine.delinearize_index %x into (%four) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (10) : index
  return %0#0, %0#1, %1 : index, index, index
}

// CHECK-LABEL: @zero_size_stays_dynamic
// CHECK:         affine.delinearize_index %{{.+}} into (%{{.+}})
// DIFFERS: affine/invalid_basis
func.func @zero_size_stays_dynamic(%x: index) -> index {
  %zero = arith.constant 0 : index
  %0:2 = affine.delinearize_index %x into (%zero) : index, index
  return %0#0 : index
}

// CHECK-LABEL: @unit_digit_is_zero
// CHECK:         %[[ZERO:.+]] = arith.constant 0 : index
// CHECK:         %[[D:.+]]:2 = affine.delinearize_index %{{.+}} into (3, 5)
// CHECK:         return %[[D]]#0, %[[ZERO]], %[[D]]#1
func.func @unit_digit_is_zero(%x: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %x into (3, 1, 5) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @shared_last_digit
// CHECK-SAME:    (%[[X:.+]]: index, %[[Y:.+]]: index)
// CHECK-NEXT:    %[[D:.+]]:2 = affine.delinearize_index %[[X]] into (2, 3)
// CHECK-NEXT:    return %[[D]]#0, %[[D]]#1, %[[Y]]
func.func @shared_last_digit(%x: index, %y: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%x, %y] by (6, 5) : index
  %1:3 = affine.delinearize_index %0 into (2, 3, 5) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: @digits_may_carry_unless_disjoint
// CHECK-NEXT:    affine.linearize_index
// CHECK-NEXT:    affine.delinearize_index
func.func @digits_may_carry_unless_disjoint(%x: index, %y: index) -> (index, index) {
  %0 = affine.linearize_index [%x, %y] by (6, 5) : index
  %1:2 = affine.delinearize_index %0 into (6, 5) : index, index
  return %1#0, %1#1 : index, index
}

// CHECK-LABEL: @last_digit_splits
// CHECK-SAME:    (%[[X:.+]]: index, %[[Y:.+]]: index)
// CHECK-NEXT:    %[[D:.+]]:2 = affine.delinearize_index %[[Y]] into (2, 3)
// CHECK-NEXT:    return %[[X]], %[[D]]#0, %[[D]]#1
func.func @last_digit_splits(%x: index, %y: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%x, %y] by (5, 6) : index
  %1:3 = affine.delinearize_index %0 into (5, 2, 3) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: @neighbouring_digits_merge
// CHECK-SAME:    (%[[X:.+]]: index, %[[Y:.+]]: index)
// CHECK-NEXT:    %[[D:.+]]:2 = affine.delinearize_index %[[X]] into (2, 15)
// CHECK-NEXT:    affine.linearize_index [%[[Y]], %[[D]]#1] by (7, 15)
func.func @neighbouring_digits_merge(%x: index, %y: index) -> index {
  %0:3 = affine.delinearize_index %x into (2, 3, 5) : index, index, index
  %1 = affine.linearize_index [%y, %0#1, %0#2] by (7, 3, 5) : index
  return %1 : index
}

// CHECK-LABEL: @late_bound_prevents_merging
// CHECK:         affine.delinearize_index %{{.+}} into (3, 5)
// CHECK:         affine.linearize_index
// DIFFERS: affine/invalid_basis
func.func @late_bound_prevents_merging(%x: index) -> index {
  %0:3 = affine.delinearize_index %x into (3, 5) : index, index, index
  %late = arith.muli %x, %x : index
  %1 = affine.linearize_index [%0#0, %0#1] by (%late, 3) : index
  return %1 : index
}

// CHECK-LABEL: @zero_digits_drop
// CHECK-SAME:    (%[[X:.+]]: index, %[[Y:.+]]: index)
// CHECK-NEXT:    affine.linearize_index disjoint [%[[X]], %[[Y]]] by (3, 5)
func.func @zero_digits_drop(%x: index, %y: index) -> index {
  %zero = arith.constant 0 : index
  %0 = affine.linearize_index disjoint [%zero, %x, %x, %y] by (2, 3, 1, 5) : index
  return %0 : index
}

// CHECK-LABEL: @sum_of_digits_is_the_index
// CHECK-SAME:    (%[[X:.+]]: index)
// CHECK-NEXT:    affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[X]]]
func.func @sum_of_digits_is_the_index(%x: index) -> index {
  %0:3 = affine.delinearize_index %x into (3, 5) : index, index, index
  %1 = affine.apply affine_map<(i, j, k) -> (j * 5 + k + i * 15 + 1)>(%0#0, %0#1, %0#2)
  return %1 : index
}

// CHECK-LABEL: func.func @digits_are_not_merged_under_a_zero_bound(
// CHECK-NEXT:    %[[DIGITS:.+]]:3 = affine.delinearize_index %{{.+}} into (4, 8)
// CHECK-NEXT:    affine.linearize_index [%[[DIGITS]]#0, %[[DIGITS]]#1] by (0, 4)
// DIFFERS: affine/invalid_basis
func.func @digits_are_not_merged_under_a_zero_bound(%x: index) -> index {
  %digits:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %0 = affine.linearize_index [%digits#0, %digits#1] by (0, 4) : index
  return %0 : index
}
