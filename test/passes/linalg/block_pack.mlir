// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,3,4" --verify-semantics | FileCheck %s
// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,3,4 allow-padding=false" | FileCheck %s --check-prefix=EXACT
// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,3,4 mnk-order=1,2,0 lhs-transpose-outer-blocks=true lhs-transpose-inner-blocks=true rhs-transpose-outer-blocks=false rhs-transpose-inner-blocks=false" --verify-semantics | FileCheck %s --check-prefix=TURNED
// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,3,4 mnk-padded-multiples=3,4,5" --verify-semantics | FileCheck %s --check-prefix=ROUNDED
// RUN: not pyopt %s -linalg-block-pack-matmul="block-factors=2,3,4 mnk-order=0,0,1" 2>&1 | FileCheck %s --check-prefix=ORDER

// ORDER: mnk-order must be a permutation of 0, 1 and 2

// CHECK-LABEL: @whole_blocks
// CHECK:       linalg.pack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 4]
// CHECK:       linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4]
// CHECK:       linalg.pack %arg2 inner_dims_pos = [0, 1] inner_tiles = [2, 3]
// CHECK:       linalg.generic
// CHECK:       linalg.unpack
// EXACT:       linalg.unpack
// TURNED:      linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2]
// TURNED:      linalg.pack %arg1 outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [4, 3]
// ROUNDED:     linalg.pack %arg0 {{.*}} -> tensor<1x1x6x10xf32>
func.func @whole_blocks(%a: tensor<4x8xf32>, %b: tensor<8x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: @partial_blocks_of_a_batch
// CHECK:       linalg.pack %arg0 padding_value({{.*}} -> tensor<2x2x2x2x4xi32>
// EXACT-LABEL: @partial_blocks_of_a_batch
// EXACT-NEXT:  linalg.batch_matmul
func.func @partial_blocks_of_a_batch(%a: tensor<2x3x5xi32>, %b: tensor<2x5x3xi32>, %c: tensor<2x3x3xi32>) -> tensor<2x3x3xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x3x5xi32>, tensor<2x5x3xi32>) outs(%c : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}

// CHECK-LABEL: @a_generic_with_a_transposed_input
// CHECK:       linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 4]
func.func @a_generic_with_a_transposed_input(%a: tensor<8x4xf32>, %b: tensor<8x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x4xf32>, tensor<8x6xf32>) outs(%c : tensor<4x6xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %new = arith.addf %sum, %product : f32
    linalg.yield %new : f32
  } -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: @buffers_stay
// CHECK-NEXT:  linalg.matmul
func.func @buffers_stay(%a: memref<4x8xf32>, %b: memref<8x6xf32>, %c: memref<4x6xf32>) {
  linalg.matmul ins(%a, %b : memref<4x8xf32>, memref<8x6xf32>) outs(%c : memref<4x6xf32>)
  return
}
