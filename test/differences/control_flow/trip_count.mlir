// DIFFERENCE: mlir-opt lets a trip count overflow the type of the bounds, and so erases loops that run; pyopt counts exactly.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize --allow-unregistered-dialect | FileCheck %s --check-prefix=THEIRS %}

// It also reads an unsigned step or distance with its top bit set as negative.

// CHECK-LABEL:  func.func @f(
// CHECK:        scf.for
// THEIRS-LABEL: func.func @f(
// THEIRS-NEXT:  return
func.func @f() {
  %from = arith.constant -100 : i8
  %to = arith.constant 100 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %from to %to step %one : i8 {
    "other.effect"() : () -> ()
  }
  return
}

// CHECK-LABEL:  func.func @unsigned_step(
// CHECK:        scf.for unsigned
// THEIRS-LABEL: func.func @unsigned_step(
// THEIRS-NEXT:  return
func.func @unsigned_step() {
  %from = arith.constant 0 : i8
  %to = arith.constant 250 : i8
  %step = arith.constant 130 : i8
  scf.for unsigned %i = %from to %to step %step : i8 {
    "other.effect"() : () -> ()
  }
  return
}
