// DIFFERENCE: mlir-opt reorders the elements of a reshaped broadcast, and overlooks an insertion into the end of a slice; pyopt folds neither.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL:  func.func @reshaped_broadcast
// CHECK:          vector.shape_cast
// THEIRS-LABEL: func.func @reshaped_broadcast
// THEIRS-NEXT:    vector.broadcast %arg0 : vector<2x1xi8> to vector<2x2x1xi8>
func.func @reshaped_broadcast(%v: vector<2x1xi8>) -> vector<2x2x1xi8> {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2xi8>
  %1 = vector.shape_cast %0 : vector<2x2xi8> to vector<2x2x1xi8>
  return %1 : vector<2x2x1xi8>
}

// CHECK-LABEL:  func.func @overlapping_insertion
// CHECK:          vector.insert_strided_slice %arg2
// THEIRS-LABEL: func.func @overlapping_insertion
// THEIRS-NEXT:    return %arg1
func.func @overlapping_insertion(%v: vector<4xi8>, %a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<2xi8> into vector<4xi8>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [1], strides = [1]} : vector<2xi8> into vector<4xi8>
  %r = vector.extract_strided_slice %1 {offsets = [0], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return %r : vector<2xi8>
}
