// RUN: pyopt %s -expand-strided-metadata | FileCheck %s

// CHECK-LABEL: func.func @reinterpretation_keeps_the_pointer
// CHECK-SAME:    (%[[M:.+]]: memref<8xf32>)
// CHECK-NEXT:    memref.extract_aligned_pointer_as_index %[[M]]
func.func @reinterpretation_keeps_the_pointer(%m: memref<8xf32>) -> index {
  %part = memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1]
      : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %0 = memref.extract_aligned_pointer_as_index %part : memref<4xf32, strided<[1], offset: 2>> -> index
  return %0 : index
}

// CHECK-LABEL: func.func @view_moves_the_pointer
// CHECK:         %[[VIEW:.+]] = memref.view
// CHECK-NEXT:    memref.extract_aligned_pointer_as_index %[[VIEW]]
func.func @view_moves_the_pointer(%bytes: memref<64xi8>, %shift: index) -> index {
  %view = memref.view %bytes[%shift][] : memref<64xi8> to memref<4xf32>
  %0 = memref.extract_aligned_pointer_as_index %view : memref<4xf32> -> index
  return %0 : index
}

// CHECK-LABEL: func.func @base_buffer_stays
// CHECK:         memref.extract_aligned_pointer_as_index %{{.+}} : memref<f32>
func.func @base_buffer_stays(%m: memref<8xf32>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<8xf32> -> memref<f32>, index, index, index
  %0 = memref.extract_aligned_pointer_as_index %base : memref<f32> -> index
  return %0 : index
}
