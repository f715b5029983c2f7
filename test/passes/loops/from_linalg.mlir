// RUN: pyopt %s -convert-linalg-to-affine-loops --verify-semantics | FileCheck %s --check-prefixes=CHECK,AFFINE
// RUN: pyopt %s -convert-linalg-to-parallel-loops --verify-semantics | FileCheck %s --check-prefixes=CHECK,PARALLEL

// CHECK-LABEL: func.func @reduction_stays_sequential
// AFFINE:        affine.for %[[I:.+]] = 0 to %{{.+}} {
// AFFINE-NEXT:     affine.for %[[J:.+]] = 0 to 2 {
// AFFINE-NEXT:       affine.for %[[K:.+]] = 0 to 3 {
// AFFINE-NEXT:         affine.load %{{.+}}[%[[I]], %[[K]]]
// AFFINE:              affine.store %{{.+}}[%[[I]], %[[J]]]
// PARALLEL:      scf.parallel (%[[I:.+]], %[[J:.+]]) = (
// PARALLEL-NEXT:   scf.for %[[K:.+]] = %
// PARALLEL-NEXT:     memref.load %{{.+}}[%[[I]], %[[K]]]
func.func @reduction_stays_sequential(%a: memref<?x3xi32>, %b: memref<3x2xi32>, %c: memref<?x2xi32>) {
  linalg.matmul ins(%a, %b : memref<?x3xi32>, memref<3x2xi32>) outs(%c : memref<?x2xi32>)
  return
}

// CHECK-LABEL: func.func @tensors_stay
// CHECK-NEXT:    linalg.fill
func.func @tensors_stay(%x: i32, %a: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
