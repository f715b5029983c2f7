// DIFFERENCE: mlir-opt overlooks a write to a block's argument if it is in another block; pyopt copies the argument if it is read afterwards.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.copy
// THEIRS-NOT: memref.copy
func.func @f(%t: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, i32) {
  %c0 = arith.constant 0 : index
  cf.br ^next
^next:
  %new = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %old = tensor.extract %t[%c0] : tensor<2xi32>
  return %new, %old : tensor<2xi32>, i32
}
