// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-op-generic | pyopt --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @allocating_tensors(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.alloc_tensor(%[[ARG0]]) size_hint=%[[ARG0]] {memory_space = 1 : i64} : tensor<?xf32>
// CHECK-NEXT:    %[[V1:.+]] = bufferization.alloc_tensor() copy(%[[V0]]) : tensor<?xf32>
// CHECK-NEXT:    bufferization.dealloc_tensor %[[V1]] : tensor<?xf32>
// CHECK-NEXT:    return
func.func @allocating_tensors(%n: index) {
  %a = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %b = bufferization.alloc_tensor() copy(%a) : tensor<?xf32>
  bufferization.dealloc_tensor %b : tensor<?xf32>
  return
}

// CHECK-LABEL: func.func @conversions(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.to_tensor %[[ARG0]] restrict writable : memref<?xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[V1:.+]] = bufferization.to_buffer %[[V0]] read_only {tag} : tensor<?xf32> to memref<?xf32>
// CHECK-NEXT:    %[[V2:.+]] = bufferization.clone %[[V1]] : memref<?xf32> to memref<4xf32>
// CHECK-NEXT:    return
func.func @conversions(%m: memref<?xf32>) {
  %a = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %a read_only {tag} : tensor<?xf32> to memref<?xf32>
  %e = bufferization.clone %b : memref<?xf32> to memref<4xf32>
  return
}

// CHECK-LABEL: func.func @materializing(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>, %[[ARG1:.+]]: tensor<4xf32>, %[[ARG2:.+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.materialize_in_destination %[[ARG1]] in %[[ARG0]] : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    bufferization.materialize_in_destination %[[V0]] in restrict writable %[[ARG2]] : (tensor<?xf32>, memref<?xf32>) -> ()
// CHECK-NEXT:    return
func.func @materializing(%t: tensor<?xf32>, %s4: tensor<4xf32>, %m: memref<?xf32>) {
  %a = bufferization.materialize_in_destination %s4 in %t : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %a in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @deallocating(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: memref<?xf32>, %[[ARG2:.+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.dealloc (%[[ARG1]] : memref<?xf32>) if (%[[ARG0]]) retain (%[[ARG2]] : memref<?xf32>)
// CHECK-NEXT:    bufferization.dealloc
// CHECK-NEXT:    return
func.func @deallocating(%c: i1, %m: memref<?xf32>, %m2: memref<?xf32>) {
  %a = bufferization.dealloc (%m : memref<?xf32>) if (%c) retain (%m2 : memref<?xf32>)
  bufferization.dealloc
  return
}
