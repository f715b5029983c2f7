// RUN: pyopt %s --canonicalize --syntax=14 --verify-semantics | FileCheck %s --check-prefixes=CHECK,PRUNED,UNSPREAD
// RUN: pyopt %s --canonicalize --syntax=15 --verify-semantics | FileCheck %s --check-prefixes=CHECK,PRUNED,SPREAD
// RUN: pyopt %s --canonicalize --syntax=16 --verify-semantics | FileCheck %s --check-prefixes=CHECK,KEPT,SPREAD

#id = affine_map<(i) -> (i)>

// CHECK-LABEL: @repeated_input
// PRUNED:        ins(%{{[a-z0-9]+}} : tensor<4xf32>)
// KEPT:          ins(%{{.+}}, %{{.+}} : tensor<4xf32>, tensor<4xf32>)
// UNSPREAD:      } -> tensor<?xf32>
// SPREAD:        } -> tensor<4xf32>
func.func @repeated_input(%x: tensor<4xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %square = arith.mulf %a, %b : f32
    linalg.yield %square : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
