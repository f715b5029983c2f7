// DIFFERENCE: mlir-opt applies the laws of exact arithmetic to complex floats whatever their flags; pyopt obeys `fastmath`.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// `(z + w) - w`, `(z - w) + w` and `exp(log(z))` need `reassoc` on both ops, adding 0.0 needs
// `nsz`, and multiplying or dividing by 1 needs `nnan` and `nsz`. `log(exp(z))` never folds, since
// it is not `z` when the imaginary part is beyond pi.

// CHECK-LABEL:  func.func @complex_sum_rounds(
// CHECK:        complex.add
// CHECK-NEXT:   complex.sub
// THEIRS-LABEL: func.func @complex_sum_rounds(
// THEIRS-NEXT:  return %arg0
func.func @complex_sum_rounds(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %s = complex.add %z, %w : complex<f32>
  %r = complex.sub %s, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL:  func.func @complex_zero_changes_signs(
// CHECK:        complex.add
// THEIRS-LABEL: func.func @complex_zero_changes_signs(
// THEIRS-NEXT:  return %arg0
func.func @complex_zero_changes_signs(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %z, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL:  func.func @complex_one_spoils_infinities(
// CHECK:        complex.mul
// THEIRS-LABEL: func.func @complex_one_spoils_infinities(
// THEIRS-NEXT:  return %arg0
func.func @complex_one_spoils_infinities(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %z, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL:  func.func @logarithm_has_branches(
// CHECK:        complex.exp
// CHECK-NEXT:   complex.log
// THEIRS-LABEL: func.func @logarithm_has_branches(
// THEIRS-NEXT:  return %arg0
func.func @logarithm_has_branches(%z: complex<f32>) -> complex<f32> {
  %e = complex.exp %z fastmath<fast> : complex<f32>
  %r = complex.log %e fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
