// Two dense layers with a ReLU between them, on a batch of any size.
#each = affine_map<(i, j) -> (i, j)>

func.func @network(%x: tensor<?x20xf32>, %w1: tensor<20x50xf32>, %w2: tensor<50x10xf32>)
    -> tensor<?x10xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %batch = tensor.dim %x, %c0 : tensor<?x20xf32>

  %blank1 = tensor.empty(%batch) : tensor<?x50xf32>
  %zeros1 = linalg.fill ins(%zero : f32) outs(%blank1 : tensor<?x50xf32>) -> tensor<?x50xf32>
  %hidden = linalg.matmul ins(%x, %w1 : tensor<?x20xf32>, tensor<20x50xf32>)
      outs(%zeros1 : tensor<?x50xf32>) -> tensor<?x50xf32>
  %relu = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%hidden : tensor<?x50xf32>) outs(%blank1 : tensor<?x50xf32>) {
  ^bb0(%in: f32, %out: f32):
    %positive = arith.maximumf %in, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<?x50xf32>

  %blank2 = tensor.empty(%batch) : tensor<?x10xf32>
  %zeros2 = linalg.fill ins(%zero : f32) outs(%blank2 : tensor<?x10xf32>) -> tensor<?x10xf32>
  %scores = linalg.matmul ins(%relu, %w2 : tensor<?x50xf32>, tensor<50x10xf32>)
      outs(%zeros2 : tensor<?x10xf32>) -> tensor<?x10xf32>
  return %scores : tensor<?x10xf32>
}
