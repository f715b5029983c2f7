// DIFFERENCE: Where a reduction has one term or none, mlir-opt drops its accumulator or its mask; pyopt keeps them.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL:  func.func @no_dimension
// CHECK-NEXT:     arith.muli %arg1, %arg0
// THEIRS-LABEL: func.func @no_dimension
// THEIRS-NEXT:    return %arg0
func.func @no_dimension(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %r = vector.multi_reduction <mul>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL:  func.func @masked_off_lanes_keep_the_accumulator
// CHECK:          arith.select %{{.+}}, %{{.+}}, %arg1 :
// THEIRS-LABEL: func.func @masked_off_lanes_keep_the_accumulator
// THEIRS:         arith.select %{{.+}}, %{{.+}}, %{{[0-9]+}} :
func.func @masked_off_lanes_keep_the_accumulator(%v: vector<2x1xi8>, %acc: vector<2xi8>, %on: vector<2x1xi1>) -> vector<2xi8> {
  %r = vector.mask %on { vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi8> to vector<2xi8> } : vector<2x1xi1> -> vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL:  func.func @nothing_to_reduce
// CHECK-NEXT:     vector.mask
// THEIRS-LABEL: func.func @nothing_to_reduce
// THEIRS-NEXT:    vector.extract %arg0[0]
func.func @nothing_to_reduce(%v: vector<1xi8>, %on: vector<1xi1>) -> i8 {
  %r = vector.mask %on { vector.reduction <add>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %r : i8
}
