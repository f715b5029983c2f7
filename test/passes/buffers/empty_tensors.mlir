// RUN: pyopt %s -eliminate-empty-tensors --verify-semantics --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s -empty-tensor-to-alloc-tensor | FileCheck %s --check-prefix=ALLOC

// ALLOC-COUNT-3: bufferization.alloc_tensor() : tensor<2xi32>

// CHECK-LABEL: func.func @computed_in_the_slice
// CHECK:         %[[PART:.+]] = tensor.extract_slice %{{.+}}[1] [2] [1]
// CHECK:         linalg.fill {{.*}} outs(%[[PART]] :
func.func @computed_in_the_slice(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %new = tensor.insert_slice %filled into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %new : tensor<4xi32>
}

// CHECK-LABEL: func.func @computed_in_the_buffer
// CHECK:         %[[VIEW:.+]] = bufferization.to_tensor %{{.+}} restrict writable
// CHECK:         linalg.fill {{.*}} outs(%[[VIEW]] :
func.func @computed_in_the_buffer(%m: memref<2xi32>, %x: i32) {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %filled in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// CHECK-LABEL: func.func @destination_moves_up
// CHECK:         %[[T:.+]] = linalg.abs
// CHECK-NEXT:    %[[PART:.+]] = tensor.extract_slice %[[T]]
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[PART]] :
func.func @destination_moves_up(%x: f32, %u: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %t = linalg.abs ins(%u : tensor<4xf32>) outs(%u : tensor<4xf32>) -> tensor<4xf32>
  %new = tensor.insert_slice %filled into %t[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %new : tensor<4xf32>
}

// CHECK-LABEL: func.func @destination_depends_on_the_result
// CHECK-NOT:     tensor.extract_slice
// WHY: the destination is not known by the time the tensor is used
func.func @destination_depends_on_the_result(%x: i32, %i: index) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = tensor.extract %filled[%i] : tensor<2xi32>
  %t = tensor.splat %y : tensor<4xi32>
  %new = tensor.insert_slice %filled into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %new : tensor<4xi32>
}
