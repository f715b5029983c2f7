// DIFFERENCE: mlir-opt makes invalid IR of a `tensor.concat` or `tensor.pad` whose last part has no elements; pyopt copies nothing there.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: @joined
// CHECK:         memref.copy %arg0
// CHECK-NOT:     memref.copy
// THEIRS: out-of-bounds
func.func @joined(%t: tensor<2xi32>, %none: tensor<0xi32>) -> tensor<2xi32> {
  %both = tensor.concat dim(0) %t, %none : (tensor<2xi32>, tensor<0xi32>) -> tensor<2xi32>
  return %both : tensor<2xi32>
}

func.func @padded(%none: tensor<0xi32>, %x: i32) -> tensor<2xi32> {
  %border = tensor.pad %none low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<0xi32> to tensor<2xi32>
  return %border : tensor<2xi32>
}
