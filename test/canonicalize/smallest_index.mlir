// The smallest index can be read back, and is never taken for the mark of a dynamic size.
// RUN: pyopt %s -canonicalize --verify-semantics | pyopt | FileCheck %s

// CHECK:       affine_map<()[s0] -> (s0 - -9223372036854775808)>
// CHECK-LABEL: func.func @in_a_map
// CHECK:         affine.load %{{.+}}[-9223372036854775808]
// DIFFERS: syntax/unreadable_output
func.func @in_a_map(%x: index, %buffer: memref<?xf32>) -> (index, f32) {
  %least = arith.constant -9223372036854775808 : index
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%x)[%least]
  %element = affine.load %buffer[%least] : memref<?xf32>
  return %sum, %element : index, f32
}

// CHECK-LABEL: func.func @as_a_stride
// CHECK:         %[[LEAST:.+]] = arith.constant -9223372036854775808
// CHECK:         tensor.extract_slice %{{.+}}[0] [1] [%[[LEAST]]]
// DIFFERS: tensors/smallest_stride
func.func @as_a_stride(%whole: tensor<?xf32>) -> tensor<1xf32> {
  %least = arith.constant -9223372036854775808 : index
  %part = tensor.extract_slice %whole[0] [1] [%least] : tensor<?xf32> to tensor<1xf32>
  return %part : tensor<1xf32>
}
