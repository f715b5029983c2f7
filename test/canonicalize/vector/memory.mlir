// RUN: pyopt %s -sccp -canonicalize --verify-semantics --strict | FileCheck %s

// CHECK-LABEL: func.func @a_read_sees_past_a_disjoint_write
// CHECK-NEXT:    return %arg1
func.func @a_read_sees_past_a_disjoint_write(%t: tensor<8xi8>, %a: vector<4xi8>, %b: vector<4xi8>, %pad: i8) -> vector<4xi8> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xi8>, tensor<8xi8>
  %1 = vector.transfer_write %b, %0[%c4] : vector<4xi8>, tensor<8xi8>
  %r = vector.transfer_read %1[%c0], %pad : tensor<8xi8>, vector<4xi8>
  return %r : vector<4xi8>
}

// CHECK-LABEL: func.func @reading_back_transposed
// CHECK-NEXT:    vector.transpose %arg1, [1, 0]
func.func @reading_back_transposed(%t: tensor<4x4xi8>, %v: vector<2x3xi8>, %pad: i8) -> vector<3x2xi8> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<2x3xi8>, tensor<4x4xi8>
  %r = vector.transfer_read %0[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<4x4xi8>, vector<3x2xi8>
  return %r : vector<3x2xi8>
}

// CHECK-LABEL: func.func @a_whole_copy_is_its_source
// CHECK-NEXT:    return %arg0
func.func @a_whole_copy_is_its_source(%x: tensor<4xi8>, %y: tensor<4xi8>, %pad: i8) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %on = vector.constant_mask [4] : vector<4xi1>
  %v = vector.mask %on { vector.transfer_read %x[%c0], %pad : tensor<4xi8>, vector<4xi8> } : vector<4xi1> -> vector<4xi8>
  %r = vector.transfer_write %v, %y[%c0], %on : vector<4xi8>, tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: func.func @an_overwritten_write_goes
// CHECK-NEXT:    vector.transfer_write %arg2, %arg0[%arg3]
func.func @an_overwritten_write_goes(%t: tensor<?xi8>, %a: vector<4xi8>, %b: vector<4xi8>, %i: index) -> tensor<?xi8> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xi8>, tensor<?xi8>
  %1 = vector.transfer_write %b, %0[%i] : vector<4xi8>, tensor<?xi8>
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: func.func @a_write_moves_into_the_slice
// CHECK:         %[[PART:.+]] = tensor.extract_slice %arg1[1] [%arg3] [1]
// CHECK-NEXT:    %[[NEW:.+]] = vector.transfer_write %arg2, %[[PART]]
// CHECK-NEXT:    tensor.insert_slice %[[NEW]] into %arg1
func.func @a_write_moves_into_the_slice(%tile: tensor<4xi8>, %whole: tensor<8xi8>, %v: vector<4xi8>, %n: index) -> tensor<8xi8> {
  %c0 = arith.constant 0 : index
  %full = vector.transfer_write %v, %tile[%c0] : vector<4xi8>, tensor<4xi8>
  %part = tensor.extract_slice %full[0] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  %r = tensor.insert_slice %part into %whole[1] [%n] [1] : tensor<?xi8> into tensor<8xi8>
  return %r : tensor<8xi8>
}

// CHECK-LABEL: func.func @known_masks_and_offsets
// CHECK:         %[[V:.+]] = vector.load %arg0
// CHECK-NEXT:    vector.maskedstore %arg0[%{{.+}}], %arg2, %[[V]]
// CHECK-NEXT:    return
func.func @known_masks_and_offsets(%m: memref<8xi8>, %other: vector<4xi8>, %on: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %step = vector.step : vector<4xindex>
  %v = vector.expandload %m[%c0], %all, %other : memref<8xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.scatter %m[%c4] [%step], %on, %v : memref<8xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8>
  vector.maskedstore %m[%c0], %none, %other : memref<8xi8>, vector<4xi1>, vector<4xi8>
  return
}
