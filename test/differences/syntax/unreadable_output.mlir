// DIFFERENCE: mlir-opt cannot read back some subscripts that it prints, such as the smallest index or a sum of two results of one op; pyopt can.
// RUN: pyopt %s --split-input-file --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: func.func @smallest(
// CHECK:       affine.load %arg0[-9223372036854775808]
// THEIRS-DAG:  error: constant too large for index
func.func @smallest(%m: memref<?xf32>) -> f32 {
  %x = affine.load %m[-9223372036854775808] : memref<?xf32>
  return %x : f32
}

// -----

// CHECK-LABEL: func.func @digits(
// CHECK:       affine.load %{{.+}}[%0#0 + %0#1]
// THEIRS-DAG:  error: expected ']' in affine map
func.func @digits(%n: index) {
  %m = memref.alloc() : memref<8xf32>
  %d:3 = affine.delinearize_index %n into (%n, 4) : index, index, index
  %0 = affine.linearize_index disjoint [%d#1, %d#2] by (%n, 4) : index
  %1 = affine.load %m[%d#0 + %d#1] : memref<8xf32>
  return
}
