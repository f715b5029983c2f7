// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{'bufferization.alloc_tensor' op incorrect number of dynamic sizes, has 0, expected 1}}
  %a = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @f(%n: index, %t: tensor<?xf32>) {
  // expected-error @below {{dynamic sizes not needed when copying a tensor}}
  %a = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{custom op 'bufferization.alloc_tensor' invalid kind of type specified}}
  %a = bufferization.alloc_tensor() : f32
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @below {{shapes do not match}}
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @below {{element types do not match}}
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<?xi32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{custom op 'bufferization.to_tensor' invalid kind of type specified}}
  %a = bufferization.to_tensor %t : tensor<?xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @below {{custom op 'bufferization.to_buffer' invalid kind of type specified}}
  %a = bufferization.to_buffer %m : memref<?xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>, %m: memref<?xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'writable' must be specified if and only if the destination is of memref type}}
  bufferization.materialize_in_destination %t in %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op tensor 'dest' implies exactly one tensor result}}
  bufferization.materialize_in_destination %t in %t : (tensor<?xf32>, tensor<?xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'restrict' is valid only for memref destinations}}
  bufferization.materialize_in_destination %t in restrict %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op result and 'dest' types must match}}
  bufferization.materialize_in_destination %t in %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>, %m: memref<?xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op memref 'dest' implies zero results}}
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xf32>, memref<?xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  %u = "a.b"() : () -> tensor<3x3xf32>
  // expected-error @below {{'bufferization.materialize_in_destination' op rank mismatch between source and destination shape}}
  bufferization.materialize_in_destination %u in %t : (tensor<3x3xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f() {
  %u:2 = "a.b"() : () -> (tensor<3xf32>, tensor<4xf32>)
  // expected-error @below {{'bufferization.materialize_in_destination' op source/destination shapes are incompatible}}
  bufferization.materialize_in_destination %u#0 in %u#1 : (tensor<3xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  %u = "a.b"() : () -> tensor<3xi32>
  // expected-error @below {{'bufferization.materialize_in_destination' op failed to verify that all of {source, dest} have same element type}}
  bufferization.materialize_in_destination %u in %t : (tensor<3xi32>, tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%c: i1, %m: memref<?xf32>) {
  // expected-error @below {{'bufferization.dealloc' op must have the same number of conditions as memrefs to deallocate}}
  bufferization.dealloc (%m : memref<?xf32>) if (%c, %c)
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @below {{'bufferization.dealloc' op must have the same number of updated conditions (results) as retained operands}}
  "bufferization.dealloc"(%m) <{operandSegmentSizes = array<i32: 0,0,1>}> : (memref<?xf32>) -> ()
  return
}
