// DIFFERENCE: mlir-opt lets one iteration of an `affine.for` overwrite a tensor that the next one reads; pyopt copies it.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.copy
// THEIRS-NOT: memref.copy
func.func @f(%t: tensor<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %last = affine.for %i = 0 to 2 iter_args(%s = %x) -> i32 {
    %new = tensor.insert %s into %t[%i] : tensor<2xi32>
    %first = tensor.extract %new[%c0] : tensor<2xi32>
    affine.yield %first : i32
  }
  return %last : i32
}
