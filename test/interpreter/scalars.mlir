// RUN: pyopt-run %s --entry=integers_wrap | FileCheck %s --check-prefix=WRAP
// RUN: pyopt-run %s --entry=floats_round | FileCheck %s --check-prefix=ROUND
// RUN: pyopt-run %s --entry=complex_product | FileCheck %s --check-prefix=COMPLEX
// RUN: pyopt-run %s --entry=overflow_is_poison --input=127 | FileCheck %s --check-prefix=POISON
// RUN: pyopt-run %s --entry=overflow_is_poison --input=5 | FileCheck %s --check-prefix=DEFINED

// WRAP:      out0: i8 = -56
// WRAP-NEXT: out1: i3 = -4
// WRAP-NEXT: out2: i128 = 85070591730234615847396907784232501249
func.func @integers_wrap() -> (i8, i3, i128) {
  %hundred = arith.constant 100 : i8
  %a = arith.addi %hundred, %hundred : i8
  %two = arith.constant 2 : i3
  %b = arith.muli %two, %two : i3
  %big = arith.constant 9223372036854775807 : i128
  %c = arith.muli %big, %big : i128
  return %a, %b, %c : i8, i3, i128
}

// ROUND:      out0: f32 = 256.0
// ROUND-NEXT: out1: f32 = 2048.0
func.func @floats_round() -> (f32, f32) {
  %a = arith.constant 256.0 : bf16
  %one = arith.constant 1.0 : bf16
  %sum = arith.addf %a, %one : bf16
  %wide = arith.extf %sum : bf16 to f32
  %b = arith.constant 2048.0 : f16
  %half_one = arith.constant 1.0 : f16
  %half_sum = arith.addf %b, %half_one : f16
  %half_wide = arith.extf %half_sum : f16 to f32
  return %wide, %half_wide : f32, f32
}

// COMPLEX: out0: complex<f32> = (-3+4j)
func.func @complex_product() -> complex<f32> {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  return %square : complex<f32>
}

// A select hides the poison that it does not choose.
// POISON:       out0: i8 = --
// POISON-NEXT:  out1: i8 = 127
// DEFINED:      out0: i8 = 6
func.func @overflow_is_poison(%x: i8) -> (i8, i8) {
  %one = arith.constant 1 : i8
  %no = arith.constant false
  %next = arith.addi %x, %one overflow<nsw> : i8
  %chosen = arith.select %no, %next, %x : i8
  return %next, %chosen : i8, i8
}
