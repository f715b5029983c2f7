// DIFFERENCE: mlir-opt leaves invalid IR when it makes a negative or contradictory size static, or folds a cast into a `tensor.empty` with an encoding; pyopt leaves the size, and keeps the encoding.
// RUN: pyopt %s -canonicalize --split-input-file | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// The contradictory sizes are those of a cast that is folded into `memref.expand_shape`.

// CHECK-LABEL: func.func @f(
// CHECK:       memref.view {{.*}} to memref<?xf32>
// THEIRS-DAG:  memref<-1xf32>
func.func @f(%bytes: memref<?xi8>, %shift: index) -> memref<?xf32> {
  %minus = arith.constant -1 : index
  %0 = memref.view %bytes[%shift][%minus] : memref<?xi8> to memref<?xf32>
  return %0 : memref<?xf32>
}

// -----

// CHECK-LABEL: func.func @negative_size(
// CHECK:       memref.reinterpret_cast {{.*}} sizes: [%c-1]
// THEIRS-DAG:  error: expected sizes to be non-negative
func.func @negative_size(%m: memref<?xf32>) -> memref<?xf32> {
  %minus = arith.constant -1 : index
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%minus], strides: [1] : memref<?xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// -----

// CHECK-LABEL: func.func @encoding(
// CHECK:       tensor.empty() : tensor<4xf32, "tag">
// THEIRS-DAG:  error: type of return operand 0 ('tensor<4xf32>')
func.func @encoding(%n: index) -> tensor<4xf32, "tag"> {
  %0 = tensor.empty(%n) : tensor<?xf32, "tag">
  %1 = tensor.cast %0 : tensor<?xf32, "tag"> to tensor<4xf32, "tag">
  return %1 : tensor<4xf32, "tag">
}
