// DIFFERENCE: mlir-opt leaves invalid IR when it carries a static size to an op that contradicts it; pyopt keeps the cast or the dynamic size between them.
// RUN: pyopt %s -canonicalize --split-input-file --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: func.func @contradicting_casts_stay(
// CHECK:       memref.cast
// CHECK-NEXT:  memref.cast
// THEIRS-DAG:  error: {{.*}} are cast incompatible
func.func @contradicting_casts_stay(%m: memref<4xf32>) -> memref<5xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<5xf32>
  return %1 : memref<5xf32>
}

// -----

// CHECK-LABEL: func.func @contradicting_sizes_stay_apart(
// CHECK:       tensor.cast
// THEIRS-DAG:  error: 'linalg.log' op inferred
func.func @contradicting_sizes_stay_apart(%four: tensor<4xf32>, %five: tensor<5xf32>) -> tensor<5xf32> {
  %exp = linalg.exp ins(%four : tensor<4xf32>) outs(%four : tensor<4xf32>) -> tensor<4xf32>
  %cast = tensor.cast %exp : tensor<4xf32> to tensor<?xf32>
  %log = linalg.log ins(%cast : tensor<?xf32>) outs(%five : tensor<5xf32>) -> tensor<5xf32>
  return %log : tensor<5xf32>
}

// -----

// CHECK-LABEL: func.func @size_out_of_bounds_stays_dynamic(
// CHECK:       tensor.extract_slice %arg0[0] [%c9]
// THEIRS-DAG:  error: expected type to be 'tensor<?xf32>'
func.func @size_out_of_bounds_stays_dynamic(%t: tensor<4xf32>, %s: tensor<?xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %c9 = arith.constant 9 : index
  %0 = tensor.extract_slice %t[0] [%c9] [1] : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %s into %t[%c9] [%c9] [1] : tensor<?xf32> into tensor<4xf32>
  return %0, %1 : tensor<?xf32>, tensor<4xf32>
}
