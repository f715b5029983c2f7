// DIFFERENCE: mlir-opt folds `x ^ x` and `x == x` on a tensor of dynamic shape to a constant that it cannot read back; pyopt leaves the op.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// The same goes for the expansion of a constant to such a shape.

// CHECK-LABEL:  func.func @f(
// CHECK:        arith.xori
// THEIRS-LABEL: func.func @f(
// THEIRS:       dense<0> : tensor<?xi8>
func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
  %zeros = arith.xori %x, %x : tensor<?xi8>
  return %zeros : tensor<?xi8>
}

// CHECK-LABEL:  func.func @compared(
// CHECK:        arith.cmpi
// THEIRS-LABEL: func.func @compared(
// THEIRS:       dense<true> : tensor<?xi1>
func.func @compared(%x: tensor<?xi8>) -> tensor<?xi1> {
  %r = arith.cmpi eq, %x, %x : tensor<?xi8>
  return %r : tensor<?xi1>
}
