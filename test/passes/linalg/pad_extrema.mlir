// RUN: pyopt %s -linalg-tile=tile-sizes=2 -linalg-pad --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_maximum_that_skips_nan_is_padded_with_it
// CHECK:       %[[FILLER:.+]] = arith.constant 0x7FC00000 : f32
// CHECK:       tensor.yield %[[FILLER]]
func.func @a_maximum_that_skips_nan_is_padded_with_it(%x: tensor<3xf32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce ins(%x : tensor<3xf32>) outs(%y : tensor<f32>) dimensions = [0]
    (%in: f32, %out: f32) {
      %1 = arith.maxnumf %in, %out : f32
      linalg.yield %1 : f32
    }
  return %0 : tensor<f32>
}

// CHECK-LABEL: @unless_nan_is_ruled_out
// CHECK:       %[[FILLER:.+]] = arith.constant 0xFF800000 : f32
// CHECK:       tensor.yield %[[FILLER]]
func.func @unless_nan_is_ruled_out(%x: tensor<3xf32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce ins(%x : tensor<3xf32>) outs(%y : tensor<f32>) dimensions = [0]
    (%in: f32, %out: f32) {
      %1 = arith.maxnumf %in, %out fastmath<nnan> : f32
      linalg.yield %1 : f32
    }
  return %0 : tensor<f32>
}
