// RUN: pyopt %s --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: func.func @safe_divisors_are_hoisted
// CHECK:         arith.divsi
// CHECK-NEXT:    arith.remui
// CHECK-NEXT:    affine.for
func.func @safe_divisors_are_hoisted(%n: index, %x: i32) {
  %three = arith.constant 3 : i32
  %all_ones = arith.constant -1 : i32
  affine.for %i = 0 to %n {
    %0 = arith.divsi %x, %three : i32
    %1 = arith.remui %x, %all_ones : i32
  }
  return
}

// CHECK-LABEL: func.func @divisions_that_may_trap_stay
// CHECK:         affine.for
// CHECK-NEXT:      arith.divui
// CHECK-NEXT:      arith.ceildivsi
// CHECK-NEXT:      arith.floordivsi
// CHECK-NEXT:      arith.remsi
// CHECK-NEXT:      arith.remui
// DIFFERS: cleanup/hoisted_division
func.func @divisions_that_may_trap_stay(%n: index, %x: i32, %y: i32) {
  %zero = arith.constant 0 : i32
  %all_ones = arith.constant -1 : i32
  affine.for %i = 0 to %n {
    %0 = arith.divui %x, %zero : i32
    %1 = arith.ceildivsi %x, %all_ones : i32
    %2 = arith.floordivsi %x, %y : i32
    %3 = arith.remsi %x, %y : i32
    %4 = arith.remui %x, %y : i32
  }
  return
}
