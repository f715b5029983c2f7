// RUN: pyopt %s -convert-elementwise-to-linalg --verify-semantics | FileCheck %s --check-prefix=GENERIC
// RUN: pyopt %s -convert-linalg-to-loops --verify-semantics | FileCheck %s --check-prefix=LOOPS
// RUN: pyopt %s -linalg-inline-scalar-operands --verify-semantics | FileCheck %s --check-prefix=INLINE

// An operand of the result's type serves as the init; otherwise one is made.
// GENERIC-LABEL: func.func @elementwise
// GENERIC:         %[[BLANK:.+]] = tensor.empty(%{{.+}}) : tensor<?xi1>
// GENERIC:         linalg.generic {{.*}} outs(%[[BLANK]] :
// GENERIC:           arith.cmpf olt, %{{.+}}, %{{.+}} : f32
// GENERIC:         linalg.generic {{.*}} outs(%arg0 :
// GENERIC:           arith.select %{{.+}}, %{{.+}}, %{{.+}} : f32
func.func @elementwise(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %less = arith.cmpf olt, %x, %y : tensor<?xf32>
  %r = arith.select %less, %x, %y : tensor<?xi1>, tensor<?xf32>
  return %r : tensor<?xf32>
}

// LOOPS-LABEL: func.func @convolution
// LOOPS:         scf.for %[[I:.+]] = %{{.+}} to %{{.+}} step
// LOOPS-NEXT:      scf.for %[[K:.+]] = %{{.+}} to %{{.+}} step
// LOOPS-NEXT:        %[[PLACE:.+]] = affine.apply #{{.+}}(%[[I]], %[[K]])
// LOOPS-NEXT:        memref.load %arg0[%[[PLACE]]]
// LOOPS:             %[[SUM:.+]] = arith.addf
// LOOPS-NEXT:        memref.store %[[SUM]], %arg2[%[[I]]]
func.func @convolution(%x: memref<?xf32>, %w: memref<3xf32>, %y: memref<?xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xf32>) outs(%y : memref<?xf32>)
  return
}

// LOOPS-LABEL:  func.func @one_element
// LOOPS:          linalg.generic
// INLINE-LABEL: func.func @one_element
// INLINE:         linalg.generic {{.*}} outs(%arg1 : tensor<4xf32>)
// INLINE:           %[[V:.+]] = tensor.extract %arg0[%c2]
// INLINE:           linalg.yield %[[V]]
func.func @one_element(%x: tensor<3xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
