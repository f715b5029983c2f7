// RUN: pyopt %s --split-input-file --syntax=22 --verify-diagnostics | FileCheck %s --check-prefix=NEW
// DIFFERS: syntax/old_releases
// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s --check-prefix=OLD

// NEW-LABEL: func.func @output_shape_follows_from_the_source
// NEW:         %[[WHOLE:.+]] = tensor.dim
// NEW-NEXT:    %[[FOUR:.+]] = arith.constant 4 : index
// NEW-NEXT:    %[[ROWS:.+]] = arith.divui %[[WHOLE]], %[[FOUR]]
// NEW-NEXT:    tensor.expand_shape {{.*}} output_shape [%[[ROWS]], 4]
// OLD-LABEL: func.func @output_shape_follows_from_the_source
// OLD-NEXT:    %expanded = tensor.expand_shape %{{.*}} {{\[\[}}0, 1]] : tensor<?xf32>
func.func @output_shape_follows_from_the_source(%t: tensor<?xf32>) -> tensor<?x4xf32> {
  %rows = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  return %rows : tensor<?x4xf32>
}

// NEW-LABEL: func.func @between_tensors_and_buffers
// NEW-NEXT:    bufferization.to_tensor %{{.*}} : memref<3xi8> to tensor<3xi8>
// NEW-NEXT:    bufferization.to_buffer %{{.*}} : tensor<3xi8> to memref<3xi8>
// NEW-NEXT:    bufferization.materialize_in_destination %{{.*}} in writable
// OLD-LABEL: func.func @between_tensors_and_buffers
// OLD-NEXT:    bufferization.to_tensor %{{.*}} : memref<3xi8>{{$}}
// OLD-NEXT:    bufferization.to_memref %{{.*}} : memref<3xi8>
// OLD-NEXT:    memref.tensor_store
func.func @between_tensors_and_buffers(%m: memref<3xi8>) {
  %t = bufferization.to_tensor %m : memref<3xi8>
  %again = bufferization.to_memref %t : memref<3xi8>
  memref.tensor_store %t, %m : memref<3xi8>
  return
}

// NEW-LABEL: func.func @wrong_layout_is_corrected
// NEW-NEXT:    %[[VIEW:.+]] = memref.subview {{.*}} to memref<2x2xf32, strided<[5, 1]>>
// NEW-NEXT:    builtin.unrealized_conversion_cast %[[VIEW]]
// OLD-LABEL: func.func @wrong_layout_is_corrected
// OLD-NEXT:    memref.subview {{.*}} to memref<2x2xf32>
// OLD-NEXT:    return
func.func @wrong_layout_is_corrected(%m: memref<5x5xf32>) -> memref<2x2xf32> {
  // expected-warning@+1 {{its users take it for 'memref<2x2xf32>'}}
  %corner = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<5x5xf32> to memref<2x2xf32>
  return %corner : memref<2x2xf32>
}

// -----

// NEW-LABEL: func.func @both_layouts_are_one_type
// NEW-SAME:    memref<?x3xf32, strided<[?, 1], offset: ?>>) -> memref<?x3xf32, strided<[?, 1], offset: ?>>
// OLD:       #map = affine_map<(d0, d1)[s0, s1] -> (d0 * s1 + s0 + d1)>
// OLD-LABEL: func @both_layouts_are_one_type(%{{.*}}: memref<?x3xf32, #map>)
#rows = affine_map<(i, j)[start, stride] -> (i * stride + start + j)>
func @both_layouts_are_one_type(%m: memref<?x3xf32, offset: ?, strides: [?, 1]>) -> memref<?x3xf32, #rows> {
  return %m : memref<?x3xf32, #rows>
}

// NEW-LABEL: func.func @overrun_gets_a_dynamic_offset
// NEW-NEXT:    %[[TWO:.+]] = arith.constant 2 : index
// NEW-NEXT:    tensor.extract_slice %{{.*}}[%[[TWO]]] [2] [1]
func @overrun_gets_a_dynamic_offset(%t: tensor<3xf32>) -> tensor<2xf32> {
  // expected-warning@+1 {{is given a dynamic offset}}
  %tail = tensor.extract_slice %t[2] [2] [1] : tensor<3xf32> to tensor<2xf32>
  return %tail : tensor<2xf32>
}

// -----

// NEW-LABEL: func.func @pad_and_reshapes
// NEW-NEXT:    tensor.pad
// NEW:           tensor.yield
// NEW:         tensor.expand_shape {{.*}} {{\[\[}}0, 1]] output_shape [2, 2]
// NEW-NEXT:    tensor.collapse_shape {{.*}} {{\[\[}}0, 1]]
// OLD-LABEL: func @pad_and_reshapes
// OLD-NEXT:    linalg.pad_tensor
// OLD-NEXT:    ^bb0(%{{.*}}: index): // no predecessors
// OLD-NEXT:      linalg.yield
// OLD:         linalg.tensor_reshape %{{.*}} [#map] : tensor<4xf32> into tensor<2x2xf32>
// OLD-NEXT:    linalg.tensor_reshape %{{.*}} [#map] : tensor<2x2xf32> into tensor<4xf32>
#both = affine_map<(i, j) -> (i, j)>
func @pad_and_reshapes(%t: tensor<3xf32>, %x: f32) {
  %padded = linalg.pad_tensor %t low[1] high[0] {
  ^bb0(%i: index):
    linalg.yield %x : f32
  } : tensor<3xf32> to tensor<4xf32>
  %square = linalg.tensor_reshape %padded [#both] : tensor<4xf32> into tensor<2x2xf32>
  %flat = linalg.tensor_reshape %square [#both] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

// NEW-LABEL: func.func @short_lists_take_the_rest_whole
// NEW-NEXT:    tensor.extract_slice %{{.*}}[1, 0] [2, 5] [1, 1]
func @short_lists_take_the_rest_whole(%t: tensor<4x5xf32>) -> tensor<2x5xf32> {
  %rows = tensor.extract_slice %t[1] [2] [1] : tensor<4x5xf32> to tensor<2x5xf32>
  return %rows : tensor<2x5xf32>
}

// -----

// NEW-LABEL: func.func @attributes_that_are_now_errors
// NEW-NEXT:    {old.bufferization.escape = [true]}
// NEW-NEXT:    {old.alignment = 0 : i64}
// OLD-LABEL: func.func @attributes_that_are_now_errors
// OLD-NEXT:    {bufferization.escape = [true]}
// OLD-NEXT:    {alignment = 0 : i64}
func.func @attributes_that_are_now_errors() {
  %t = bufferization.alloc_tensor() {bufferization.escape = [true]} : tensor<2xf32>
  %m = memref.alloc() {alignment = 0} : memref<2xf32>
  return
}
