// DIFFERENCE: mlir-opt keeps `nsw` and `nuw` when it merges sums, products or truncations, even if the new op breaks them; pyopt drops a flag just where a defined result could become poison.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// In the first function `%x = -100` gives 100, but `%x + -56` overflows. The last turns `shrsi`
// into `shrui`.

// CHECK-LABEL:  func.func @wrapped_sum_loses_nsw(
// CHECK:        arith.addi {{.*}} overflow<nuw> : i8
// THEIRS-LABEL: func.func @wrapped_sum_loses_nsw(
// THEIRS:       arith.addi {{.*}} overflow<nsw, nuw>
func.func @wrapped_sum_loses_nsw(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %s = arith.addi %x, %c overflow<nsw, nuw> : i8
  %r = arith.addi %s, %c overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL:  func.func @negative_sum_loses_nuw(
// CHECK:        arith.addi %arg0, %c-7_i8 : i8
// THEIRS-LABEL: func.func @negative_sum_loses_nuw(
// THEIRS:       arith.addi {{.*}} overflow<nuw>
func.func @negative_sum_loses_nuw(%x: i8) -> i8 {
  %c = arith.constant 9 : i8
  %d = arith.constant 2 : i8
  %s = arith.subi %x, %c overflow<nuw> : i8
  %r = arith.addi %s, %d overflow<nuw> : i8
  return %r : i8
}

// CHECK-LABEL:  func.func @wrapped_product_loses_nsw(
// CHECK:        arith.muli %arg0, %c-128_i8 : i8
// THEIRS-LABEL: func.func @wrapped_product_loses_nsw(
// THEIRS:       arith.muli {{.*}} overflow<nsw>
func.func @wrapped_product_loses_nsw(%x: i8) -> i8 {
  %c = arith.constant 64 : i8
  %d = arith.constant 2 : i8
  %p = arith.muli %x, %c overflow<nsw> : i8
  %r = arith.muli %p, %d overflow<nsw> : i8
  return %r : i8
}

// CHECK-LABEL:  func.func @merged_truncation_loses_nuw(
// CHECK:        arith.trunci %arg0 : i32 to i8
// THEIRS-LABEL: func.func @merged_truncation_loses_nuw(
// THEIRS:       arith.trunci %arg0 overflow<nuw>
func.func @merged_truncation_loses_nuw(%x: i32) -> i8 {
  %a = arith.trunci %x : i32 to i16
  %r = arith.trunci %a overflow<nuw> : i16 to i8
  return %r : i8
}

// CHECK-LABEL:  func.func @logical_shift_loses_nsw(
// CHECK:        arith.shrui
// CHECK-NEXT:   arith.trunci %{{[0-9]+}} : i16 to i8
// THEIRS-LABEL: func.func @logical_shift_loses_nsw(
// THEIRS:       arith.trunci {{.*}} overflow<nsw>
func.func @logical_shift_loses_nsw(%x: i16) -> i8 {
  %n = arith.constant 8 : i16
  %s = arith.shrsi %x, %n : i16
  %r = arith.trunci %s overflow<nsw> : i16 to i8
  return %r : i8
}
