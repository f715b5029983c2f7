// DIFFERENCE: mlir-opt lets a loop write into the `tensor.empty` that also holds a value which every iteration reads; pyopt gives one of them another buffer.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: memref.alloc
// THEIRS:        memref.alloc
// THEIRS-NOT:    memref.alloc
func.func @f(%x: i32, %step: tensor<2xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %x) -> i32 {
    %sum = linalg.add ins(%filled, %step : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
    %first = tensor.extract %sum[%c0] : tensor<2xi32>
    scf.yield %first : i32
  }
  return %r : i32
}
