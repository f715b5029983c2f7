// DIFFERENCE: mlir-opt folds a `tensor.from_elements` of constant vectors to a string of stray bytes from its own memory; pyopt leaves the op.
// RUN: pyopt %s -canonicalize | FileCheck %s

// mlir-opt is not run, since it reads memory that is not the constant's, with no telling what follows.

// CHECK: tensor.from_elements
func.func @f() -> tensor<2xvector<3xi8>> {
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %b = arith.constant dense<7> : vector<3xi8>
  %t = tensor.from_elements %a, %b : tensor<2xvector<3xi8>>
  return %t : tensor<2xvector<3xi8>>
}
