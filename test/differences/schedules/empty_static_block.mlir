// DIFFERENCE: mlir-opt crashes when it pads a matmul with a static size of 0 to a multiple; pyopt packs it into no blocks.
// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,2,2 mnk-padded-multiples=4,0,0" --verify-semantics | FileCheck %s

// CHECK: inner_tiles = [4, 2]
func.func @no_rows(%a: tensor<0x4xi32>, %b: tensor<4x4xi32>, %c: tensor<0x4xi32>) -> tensor<0x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<0x4xi32>, tensor<4x4xi32>) outs(%c : tensor<0x4xi32>) -> tensor<0x4xi32>
  return %r : tensor<0x4xi32>
}
