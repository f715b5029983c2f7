// DIFFERENCE: mlir-opt folds the insertion of a poison vector into a constant to stray bytes from its own memory; pyopt leaves the op.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      vector.insert
// THEIRS:     arith.constant
// THEIRS-NOT: vector.insert
func.func @row() -> vector<2x1xi32> {
  %ones = arith.constant dense<1> : vector<2x1xi32>
  %poison = ub.poison : vector<1xi32>
  %0 = vector.insert %poison, %ones[1] : vector<1xi32> into vector<2x1xi32>
  return %0 : vector<2x1xi32>
}
