// DIFFERENCE: mlir-opt folds `math.atan2` of two zeros to NaN, and other functions as the host's C library rounds them; pyopt gives what the op gives when it runs.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// pyopt computes `f32` functions in double precision, so the last digit can be nearer the truth
// than the C library's, and its NaN from a domain error is positive on every host.

// CHECK:  arith.constant 0.000000e+00
// THEIRS: arith.constant 0x7FC00000
func.func @angle_of_origin() -> f32 {
  %z = arith.constant 0.0 : f32
  %r = math.atan2 %z, %z : f32
  return %r : f32
}
