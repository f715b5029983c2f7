// DIFFERENCE: mlir-opt skips a cast that loses bits, as in an `index_cast` round trip or `truncf` of `sitofp`; pyopt skips only one that loses nothing that shows.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// Nor does pyopt compare as integers after a conversion that may overflow to NaN, or fold an
// infinity into a type that has none.

// CHECK-LABEL:  func.func @f(
// CHECK:        index to i16
// CHECK-NEXT:   i16 to index
// THEIRS-LABEL: func.func @f(
// THEIRS-NEXT:  return %arg0
func.func @f(%n: index) -> index {
  %low = arith.index_cast %n : index to i16
  %back = arith.index_cast %low : i16 to index
  return %back : index
}

// CHECK-LABEL:  func.func @narrowing_index_round_trip_stays(
// CHECK:        index to i32
// CHECK-NEXT:   i32 to index
// THEIRS-LABEL: func.func @narrowing_index_round_trip_stays(
// THEIRS-NEXT:  return %arg0
func.func @narrowing_index_round_trip_stays(%x: index) -> index {
  %a = arith.index_castui %x : index to i32
  %r = arith.index_castui %a : i32 to index
  return %r : index
}

// CHECK-LABEL:  func.func @double_rounding_stays(
// CHECK:        i64 to f64
// CHECK-NEXT:   f64 to f32
// THEIRS-LABEL: func.func @double_rounding_stays(
// THEIRS:       i64 to f32
func.func @double_rounding_stays(%x: i64) -> f32 {
  %a = arith.sitofp %x : i64 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}

// CHECK-LABEL:  func.func @conversion_that_may_give_nan_stays(
// CHECK:        arith.cmpf uno
// THEIRS-LABEL: func.func @conversion_that_may_give_nan_stays(
// THEIRS:       arith.constant false
func.func @conversion_that_may_give_nan_stays(%x: i32) -> i1 {
  %b = arith.constant 1.0 : f8E4M3FN
  %f = arith.uitofp %x : i32 to f8E4M3FN
  %r = arith.cmpf uno, %f, %b : f8E4M3FN
  return %r : i1
}

// CHECK-LABEL:  func.func @infinity_has_no_finite_form(
// CHECK:        arith.truncf
// THEIRS-LABEL: func.func @infinity_has_no_finite_form(
// THEIRS:       arith.constant 0x0 : f4E2M1FN
func.func @infinity_has_no_finite_form() -> f4E2M1FN {
  %a = arith.constant 0x7F800000 : f32
  %r = arith.truncf %a : f32 to f4E2M1FN
  return %r : f4E2M1FN
}
