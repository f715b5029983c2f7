// DIFFERENCE: `-lower-affine` reports a divisor that is not positive; mlir-opt then leaves the op and goes on, and pyopt fails.
// RUN: pyopt %s -lower-affine --verify-diagnostics
// RUN: not pyopt %s -lower-affine
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -lower-affine | FileCheck %s --check-prefix=THEIRS %}

// THEIRS: affine.apply
func.func @negative_divisor(%x: index) -> index {
  // expected-error @below {{modulo by non-positive value is not supported}}
  %0 = affine.apply affine_map<(i) -> (i mod -2)>(%x)
  return %0 : index
}
