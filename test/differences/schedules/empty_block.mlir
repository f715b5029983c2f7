// DIFFERENCE: mlir-opt rounds a matmul's size of 0 up to a block of 0, and divides by it; pyopt makes the block at least the padded multiple.
// RUN: pyopt %s -linalg-block-pack-matmul="block-factors=2,2,2 mnk-padded-multiples=4,0,0" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-block-pack-matmul="block-factors=2,2,2 mnk-padded-multiples=4,0,0" | FileCheck %s --check-prefix=THEIRS %}

// `transform.structured.pack_greedily` rounds in the same way.

// CHECK:      affine_map<()[s0] -> ((s0 ceildiv 4) * 4, 4)>
// CHECK:      affine.max
// THEIRS:     ceildiv ((s0 ceildiv 4) * 4)
// THEIRS-NOT: affine.max
func.func @product(%a: tensor<?x4xi32>, %b: tensor<4x4xi32>, %c: tensor<?x4xi32>) -> tensor<?x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x4xi32>, tensor<4x4xi32>) outs(%c : tensor<?x4xi32>) -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
