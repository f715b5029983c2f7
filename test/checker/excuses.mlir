// Each OLD|NEW between backquotes is a change that a correct pass may make.
// RUN: sed -E 's/`([^|]*)\|([^`]*)`/\1/g' %s > %t.before
// RUN: sed -E 's/`([^|]*)\|([^`]*)`/\2/g' %s > %t.after
// RUN: pyopt-equiv %t.before %t.after --strict | FileCheck %s

// CHECK: @fast_math_drops_the_sign_of_zero: same results
func.func @fast_math_drops_the_sign_of_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero fastmath<nsz> : f32
  return `%r|%x` : f32
}

// CHECK: @either_zero_is_the_greater: same results
func.func @either_zero_is_the_greater(%x: f32, %y: f32) -> f32 {
  %r = arith.maxnumf %x, %y : f32
  %less = arith.cmpf olt, %x, %y : f32
  %greater = arith.select %less, %y, %x : f32
  %is_nan = arith.cmpf uno, %x, %x : f32
  %s = arith.select %is_nan, %y, %greater : f32
  return `%r|%s` : f32
}

// CHECK: @sum_taken_backwards: same results
func.func @sum_taken_backwards(%x: memref<30xf32>) -> f32 {
  %start = arith.constant 1000.1 : f32
  %r = affine.for %i = 0 to 30 iter_args(%total = %start) -> f32 {
    %term = affine.load %x[`%i|29 - %i`] : memref<30xf32>
    %sum = arith.addf %total, %term : f32
    affine.yield %sum : f32
  }
  return %r : f32
}

// CHECK: @affine_arithmetic_in_64_bits: same results
func.func @affine_arithmetic_in_64_bits(%x: index) -> index {
  %one = arith.constant 1 : index
  %next = arith.addi %x, %one : index
  %r = `affine.min affine_map<(d) -> (d + 1, 1)>(%x)|arith.minsi %next, %one : index`
  return %r : index
}

// CHECK: @affine_division_by_zero: same results
func.func @affine_division_by_zero(%x: index, %y: index) -> (index, index) {
  %r = `affine.apply affine_map<(d)[s] -> (d floordiv s)>(%x)[%y]|arith.floordivsi %x, %y : index`
  return %r, %x : index, index
}

// CHECK: @unused_division_by_zero: same results
func.func @unused_division_by_zero(%x: i32, %y: i32) -> i32 {
  `%unused = arith.divui %x, %y : i32|`
  return %x : i32
}

// CHECK: @assertion_that_stays: same results
func.func @assertion_that_stays(%x: i32) {
  %zero = arith.constant 0 : i32
  %ok = arith.cmpi `sgt, %x, %zero|slt, %zero, %x` : i32
  cf.assert %ok, "positive"
  return
}
