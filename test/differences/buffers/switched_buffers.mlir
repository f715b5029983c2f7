// DIFFERENCE: mlir-opt overlooks that the result of an `scf.index_switch` is the buffer that a case yields; pyopt copies it before a write if that is read afterwards.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.copy
// THEIRS-NOT: memref.copy
func.func @f(%t: tensor<2xi32>, %x: i32, %i: index) -> (tensor<2xi32>, i32) {
  %c0 = arith.constant 0 : index
  %same = scf.index_switch %i -> tensor<2xi32>
  default {
    scf.yield %t : tensor<2xi32>
  }
  %new = tensor.insert %x into %same[%c0] : tensor<2xi32>
  %old = tensor.extract %t[%c0] : tensor<2xi32>
  return %new, %old : tensor<2xi32>, i32
}
