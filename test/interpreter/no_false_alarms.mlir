// RUN: pyopt %s -canonicalize --verify-semantics -o %t 2>&1 | FileCheck %s

// CHECK: @outside_the_basis: not checked: exceeds the outer bound of a basis
func.func @outside_the_basis(%bit: i1) -> index {
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %x = arith.select %bit, %c5, %c6 : index
  %digits:2 = affine.delinearize_index %x into (1, 2) : index, index
  return %digits#0 : index
}

// A bitcast keeps even a signalling NaN.
func.func @always_a_nan() -> i16 {
  %signalling = arith.constant 0x7F81 : i16
  %nan = arith.bitcast %signalling : i16 to bf16
  %back = arith.bitcast %nan : bf16 to i16
  return %back : i16
}

// CHECK-NEXT: @poison_divisor: not checked: 'arith.divui' op divides by zero or by an undefined
func.func @poison_divisor(%x: i8) -> (i8, i8) {
  %least = arith.constant -128 : i8
  %poison = arith.addi %least, %least overflow<nsw> : i8
  %quotient = arith.divui %x, %poison : i8
  return %x, %quotient : i8, i8
}

// CHECK-NEXT: @negative_modulus: not checked: its results are undefined
func.func @negative_modulus() -> index {
  %minus = arith.constant -3 : index
  %r = affine.apply affine_map<()[s] -> (7 mod s)>()[%minus]
  return %r : index
}

// These agree on the inputs for which they are defined.
// CHECK-NEXT: of the changed functions, 6 the same, 3 not checked

func.func @may_overflow(%x: index) -> index {
  %scaled = affine.apply affine_map<(d) -> (d * 8)>(%x)
  %back = affine.apply affine_map<(d) -> (d floordiv 8)>(%scaled)
  return %back : index
}

func.func @may_leave_the_basis(%x: index) -> (index, index) {
  %digits:2 = affine.delinearize_index %x into (1, 6) : index, index
  return %digits#0, %digits#1 : index, index
}

func.func @needs_small_digits(%x: index, %y: index) -> index {
  %r = affine.linearize_index disjoint [%x, %y] by (1, 2) : index
  return %r : index
}

func.func @may_reassociate(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %difference = complex.sub %z, %w fastmath<reassoc> : complex<f32>
  %sum = complex.add %w, %difference fastmath<reassoc> : complex<f32>
  return %sum : complex<f32>
}

func.func @may_be_a_nan(%bits: i16) -> i16 {
  %float = arith.bitcast %bits : i16 to f16
  %back = arith.bitcast %float : f16 to i16
  return %back : i16
}
