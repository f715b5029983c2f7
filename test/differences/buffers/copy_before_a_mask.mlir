// DIFFERENCE: mlir-opt fails if a write inside a `vector.mask` needs a copy, and its deallocation fails on any masked access; pyopt puts nothing new into a mask.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" -ownership-based-buffer-deallocation --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.copy %{{.+}}, %[[NEW:.+]] :
// CHECK-NEXT: vector.mask %{{.+}} { vector.transfer_write %{{.+}}, %[[NEW]]
// THEIRS:     body must bufferize in-place
func.func @f(%t: tensor<2xi32>, %v: vector<2xi32>, %on: vector<2xi1>) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %new = vector.mask %on { vector.transfer_write %v, %t[%c0] : vector<2xi32>, tensor<2xi32> } : vector<2xi1> -> tensor<2xi32>
  return %new, %t : tensor<2xi32>, tensor<2xi32>
}
