// RUN: pyopt %s -one-shot-bufferize=bufferize-function-boundaries --explain -o %t 2>&1 | FileCheck %s

// CHECK-DAG: on tensor.insert: operand 1 is copied, since {{.*}} result 0 of arith.constant at 5:8, which is read-only
func.func @constant(%x: i32, %i: index) -> tensor<2xi32> {
  %k = arith.constant dense<[1, 2]> : tensor<2xi32>
  %new = tensor.insert %x into %k[%i] : tensor<2xi32>
  return %new : tensor<2xi32>
}

// CHECK-DAG: on tensor.splat: it gets a new buffer, since no operand has one for its result
// CHECK-DAG: on tensor.insert_slice: operand 0 is copied, since it is not computed in operand 1 (14:10){{$}}
func.func @only_the_foreign_slice_is_copied(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %part = tensor.splat %x : tensor<2xi32>
  %new = tensor.insert_slice %part into %t[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %rest = tensor.extract_slice %new[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%rest : tensor<2xi32>) -> tensor<2xi32>
  %all = tensor.insert_slice %filled into %new[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %all : tensor<4xi32>
}

// CHECK-DAG: on tensor.collapse_shape: operand 0 is copied, since a memref<2x2xi32, {{.*}}> may have gaps
func.func @gaps(%t: tensor<2x2xi32>) -> tensor<4xi32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  return %flat : tensor<4xi32>
}

// CHECK-DAG: on linalg.fill: operand 1 gets a new buffer, since {{.*}} that parallel iterations share
func.func @race(%scratch: tensor<1xi32>, %x: i32, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (4) {
    %one = linalg.fill ins(%x : i32) outs(%scratch : tensor<1xi32>) -> tensor<1xi32>
    %y = tensor.extract %one[%c0] : tensor<1xi32>
    memref.store %y, %out[%i] : memref<4xi32>
  }
  return
}
