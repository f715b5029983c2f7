// RUN: pyopt %s -linalg-tile=tile-sizes=2 --verify-semantics | FileCheck %s

// The named form has no place for the tile's offset.
// CHECK-LABEL: func.func @tiles_draw_different_numbers
// CHECK:         scf.for %[[ROW:.+]] = %{{.+}} to
// CHECK:           linalg.generic
// CHECK:             %[[I:.+]] = linalg.index 0
// CHECK-NEXT:        affine.apply {{.*}}(%[[ROW]])[%[[I]]]
func.func @tiles_draw_different_numbers(%low: f64, %high: f64, %seed: i32, %out: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
