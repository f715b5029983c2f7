// DIFFERENCE: mlir-opt forwards a tensor or a vector through transfers whose masks leave lanes out; pyopt keeps those transfers.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL:  func.func @masked_copy
// CHECK:          vector.transfer_write
// THEIRS-LABEL: func.func @masked_copy
// THEIRS-NEXT:    return %arg0
func.func @masked_copy(%x: tensor<4xi8>, %y: tensor<4xi8>, %on: vector<4xi1>, %pad: i8) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %x[%c0], %pad, %on : tensor<4xi8>, vector<4xi8>
  %r = vector.transfer_write %v, %y[%c0] : vector<4xi8>, tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL:  func.func @partly_overwritten
// CHECK:          vector.transfer_write %arg1
// THEIRS-LABEL: func.func @partly_overwritten
// THEIRS-NOT:     vector.transfer_write %arg1
func.func @partly_overwritten(%t: tensor<4xi8>, %a: vector<4xi8>, %b: vector<4xi8>, %on: vector<4xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xi8>, tensor<4xi8>
  %1 = vector.mask %on { vector.transfer_write %b, %0[%c0] : vector<4xi8>, tensor<4xi8> } : vector<4xi1> -> tensor<4xi8>
  return %1 : tensor<4xi8>
}
