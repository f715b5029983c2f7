// DIFFERENCE: mlir-opt merges two bitcasts into an invalid one between complex types; pyopt keeps both.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      complex.bitcast
// CHECK-NEXT: complex.bitcast
// THEIRS:     error: {{.*}} requires that either input or output has a complex type
func.func @bitcast_between_complex_types_stays(%z: complex<f32>) -> complex<i32> {
  %x = complex.bitcast %z : complex<f32> to i64
  %r = complex.bitcast %x : i64 to complex<i32>
  return %r : complex<i32>
}
