// RUN: pyopt %s --syntax=14 | FileCheck %s --check-prefix=V14
// RUN: pyopt %s --syntax=16 | FileCheck %s --check-prefix=V16
// RUN: pyopt %s --syntax=14 --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// V14: #map0 =
// V14: #map1 =
// V16: #map =

// V14-LABEL: func @missing_ops_are_generalized
// V14-NEXT:    %0 = linalg.generic
// V14-NEXT:    ^bb0(%arg{{.}}: f32, %arg{{.}}: f32):
// V14:         linalg.generic
// V14:           arith.maxf
// V16-LABEL: func.func @missing_ops_are_generalized
// V16-NEXT:    %transposed = linalg.transpose
// V16-NEXT:    linalg.generic
// V16-NEXT:    ^bb0(%in: f32,
// GENERIC:   "builtin.func"
// GENERIC:     iterator_types = ["parallel", "parallel"], operand_segment_sizes = dense<1> : vector<2xi32>
// GENERIC:   sym_name = "missing_ops_are_generalized", type =
func.func @missing_ops_are_generalized(%t: tensor<2x2xf32>) {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  %1 = linalg.max ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// V16-LABEL: func.func @alignment_had_no_result
// V16-SAME:    %[[M:[a-z0-9]+]]:
// V16-NEXT:    {{^ *}}memref.assume_alignment %[[M]], 8
// V16-NEXT:    return %[[M]]
func.func @alignment_had_no_result(%m: memref<4xf32>) -> memref<4xf32> {
  %aligned = memref.assume_alignment %m, 8 : memref<4xf32>
  return %aligned : memref<4xf32>
}

// V16-LABEL: func.func @offset_was_not_known_to_be_zero
// V16-NEXT:    %[[VIEW:.+]] = memref.subview {{.*}} to memref<2x2xf32, strided<[?, 1], offset: ?>>
// V16-NEXT:    memref.cast %[[VIEW]] {{.*}} to memref<2x2xf32, strided<[?, 1]>>
// GENERIC:     static_offsets = [0, 0], static_sizes = [2, 2]
func.func @offset_was_not_known_to_be_zero(%m: memref<?x?xf32>) -> memref<2x2xf32, strided<[?, 1]>> {
  %corner = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1]>>
  return %corner : memref<2x2xf32, strided<[?, 1]>>
}

// V14-LABEL: func @resources_are_written_out
// V14-NEXT:    arith.constant dense<[1, 2]> : tensor<2xi8>
// V14-NOT:   dialect_resources
// V16-LABEL: func.func @resources_are_written_out
// V16-NEXT:    dense_resource<pair>
func.func @resources_are_written_out() {
  %pair = arith.constant dense_resource<pair> : tensor<2xi8>
  return
}

{-# dialect_resources: { builtin: { pair: "0x010000000102" } } #-}
