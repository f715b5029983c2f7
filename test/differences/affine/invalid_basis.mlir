// DIFFERENCE: mlir-opt leaves invalid IR when it merges digits of a `linearize_index` by a bound that is defined later, or folds 0 into the basis of a `delinearize_index`; pyopt leaves such ops.
// RUN: pyopt %s -canonicalize --split-input-file | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: func.func @f(
// CHECK:       affine.delinearize_index %arg0 into (3, 5)
// CHECK:       affine.linearize_index
// THEIRS-DAG:  error: operand #0 does not dominate this use
func.func @f(%x: index) -> index {
  %0:3 = affine.delinearize_index %x into (3, 5) : index, index, index
  %late = arith.muli %x, %x : index
  %1 = affine.linearize_index [%0#0, %0#1] by (%late, 3) : index
  return %1 : index
}

// -----

// CHECK-LABEL: func.func @size_of_zero(
// CHECK:       affine.delinearize_index %arg0 into (3, %c0)
// THEIRS-DAG:  error: {{.*}} no basis element may be statically non-positive
func.func @size_of_zero(%x: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %r:2 = affine.delinearize_index %x into (3, %zero) : index, index
  return %r#0, %r#1 : index, index
}
