// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,4,4 mnk-padded-multiples=0,3,0" | FileCheck %s

// The width is known to be positive, so the block needs no maximum.
// CHECK:     affine_map<()[s0, s1] -> (s1 ceildiv ((s0 ceildiv 3) * 3))>
func.func @a_computed_block_comes_first_among_the_symbols(%a: tensor<8x4xf32>, %wide: tensor<4x?xf32>, %c: tensor<8x?xf32>, %n: index) -> tensor<8x?xf32> {
  %width = affine.max affine_map<()[s0] -> (s0, 1)>()[%n]
  %b = tensor.extract_slice %wide[0, 0] [4, %width] [1, 1] : tensor<4x?xf32> to tensor<4x?xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x?xf32>) outs(%c : tensor<8x?xf32>) -> tensor<8x?xf32>
  return %0 : tensor<8x?xf32>
}
