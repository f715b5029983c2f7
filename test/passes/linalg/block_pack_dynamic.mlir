// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,4,4 mnk-padded-multiples=0,3,0" | FileCheck %s

// CHECK: affine_map<()[s0, s1] -> (s1 ceildiv ((s0 ceildiv 3) * 3))>
func.func @a_computed_block_comes_first_among_the_symbols(%a: tensor<8x4xf32>, %b: tensor<4x?xf32>, %c: tensor<8x?xf32>) -> tensor<8x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x?xf32>) outs(%c : tensor<8x?xf32>) -> tensor<8x?xf32>
  return %0 : tensor<8x?xf32>
}
