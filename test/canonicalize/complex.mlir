// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @parts_rejoined(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    return %[[Z]] : complex<f32>
func.func @parts_rejoined(%z: complex<f32>) -> complex<f32> {
  %a = complex.re %z : complex<f32>
  %b = complex.im %z : complex<f32>
  %r = complex.create %a, %b : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @part_of_constant(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 4.000000e+00 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @part_of_constant() -> f32 {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %r = complex.im %z : complex<f32>
  return %r : f32
}

// CHECK-LABEL: func.func @part_of_negated_pair(
// CHECK-SAME:    %[[A:.+]]: f32, %[[B:.+]]: f32)
// CHECK-NEXT:    %[[NEGF:.+]] = arith.negf %[[A]] : f32
// CHECK-NEXT:    return %[[NEGF]] : f32
func.func @part_of_negated_pair(%a: f32, %b: f32) -> f32 {
  %z = complex.create %a, %b : complex<f32>
  %n = complex.neg %z : complex<f32>
  %r = complex.re %n : complex<f32>
  return %r : f32
}

// CHECK-LABEL: func.func @conjugated_twice(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    return %[[Z]] : complex<f32>
func.func @conjugated_twice(%z: complex<f32>) -> complex<f32> {
  %c = complex.conj %z : complex<f32>
  %r = complex.conj %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @minus_zero(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    return %[[Z]] : complex<f32>
func.func @minus_zero(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.sub %z, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @reassociated_sum(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>, %[[W:.+]]: complex<f32>)
// CHECK-NEXT:    return %[[Z]] : complex<f32>
func.func @reassociated_sum(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %d = complex.sub %z, %w fastmath<reassoc> : complex<f32>
  %r = complex.add %w, %d fastmath<reassoc> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @exponential_of_logarithm(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    return %[[Z]] : complex<f32>
func.func @exponential_of_logarithm(%z: complex<f32>) -> complex<f32> {
  %l = complex.log %z fastmath<fast> : complex<f32>
  %r = complex.exp %l fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @times_one_with_flags(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    return %[[Z]] : complex<f32>
func.func @times_one_with_flags(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %z, %c fastmath<nnan,nsz> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @bitcasts_through_complex(
// CHECK-SAME:    %[[X:.+]]: i64)
// CHECK-NEXT:    %[[BITCAST:.+]] = arith.bitcast %[[X]] : i64 to f64
// CHECK-NEXT:    return %[[BITCAST]] : f64
func.func @bitcasts_through_complex(%x: i64) -> f64 {
  %z = complex.bitcast %x : i64 to complex<f32>
  %r = complex.bitcast %z : complex<f32> to f64
  return %r : f64
}

// CHECK-LABEL: func.func @bitcast_of_bits(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    %[[BITCAST:.+]] = complex.bitcast %[[Z]] : complex<f32> to f64
// CHECK-NEXT:    return %[[BITCAST]] : f64
func.func @bitcast_of_bits(%z: complex<f32>) -> f64 {
  %x = complex.bitcast %z : complex<f32> to i64
  %r = arith.bitcast %x : i64 to f64
  return %r : f64
}

// CHECK-LABEL: func.func @bitcast_between_complex_types_stays(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    %[[BITCAST:.+]] = complex.bitcast %[[Z]] : complex<f32> to i64
// CHECK-NEXT:    %[[BITCAST2:.+]] = complex.bitcast %[[BITCAST]] : i64 to complex<i32>
// CHECK-NEXT:    return %[[BITCAST2]] : complex<i32>
// DIFFERS: scalars/complex_bitcasts
func.func @bitcast_between_complex_types_stays(%z: complex<f32>) -> complex<i32> {
  %x = complex.bitcast %z : complex<f32> to i64
  %r = complex.bitcast %x : i64 to complex<i32>
  return %r : complex<i32>
}
