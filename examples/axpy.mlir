// x * factor + x
#identity = affine_map<(i) -> (i)>

func.func @axpy(%x: tensor<?xf32>, %factor: f32) -> tensor<?xf32> {
  %result = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) {
  ^bb0(%element: f32, %unused: f32):
    %scaled = arith.mulf %element, %factor : f32
    %sum = arith.addf %scaled, %element : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  return %result : tensor<?xf32>
}
