// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

!v = tensor<3xi32>
!m = tensor<3x3xi32>
#id = affine_map<(i) -> (i)>

// CHECK-LABEL: func.func @identities
// CHECK-SAME:    (%[[X:.+]]: tensor<3xi32>, %[[Y:.+]]: tensor<3xi32>, %{{.+}}: memref<3xi32>)
// CHECK-NEXT:    return %[[X]], %[[X]], %[[X]], %[[Y]]
func.func @identities(%x: !v, %y: !v, %buffer: memref<3xi32>) -> (!v, !v, !v, !v) {
  %0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%x : !v) outs(%y : !v) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> !v
  %1 = linalg.transpose ins(%x : !v) outs(%y : !v) permutation = [0]
  %2 = linalg.broadcast ins(%x : !v) outs(%y : !v) dimensions = []
  %3 = linalg.copy ins(%y : !v) outs(%y : !v) -> !v
  linalg.copy ins(%buffer : memref<3xi32>) outs(%buffer : memref<3xi32>)
  return %0, %1, %2, %3 : !v, !v, !v, !v
}

// CHECK-LABEL: func.func @copying_a_diagonal_is_no_identity
// CHECK-NEXT:    linalg.generic
#diagonal = affine_map<(i) -> (i, i)>
// DIFFERS: linalg/fills_and_copies
func.func @copying_a_diagonal_is_no_identity(%x: !m, %y: !m) -> !m {
  %r = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]} ins(%x : !m) outs(%y : !m) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> !m
  return %r : !m
}

// CHECK-LABEL: func.func @transposes_merge
// CHECK-SAME:    (%[[X:.+]]: tensor<2x3x4xi32>,
// CHECK-NEXT:    linalg.transpose ins(%[[X]] : {{.+}} permutation = [2, 1, 0]
// CHECK-NEXT:    return
func.func @transposes_merge(%x: tensor<2x3x4xi32>, %a: tensor<3x4x2xi32>, %b: tensor<4x3x2xi32>) -> tensor<4x3x2xi32> {
  %0 = linalg.transpose ins(%x : tensor<2x3x4xi32>) outs(%a : tensor<3x4x2xi32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xi32>) outs(%b : tensor<4x3x2xi32>) permutation = [1, 0, 2]
  return %1 : tensor<4x3x2xi32>
}

// CHECK-LABEL: func.func @broadcasts_merge
// CHECK-NEXT:    linalg.broadcast ins(%{{.+}} : tensor<3xi32>) {{.+}} dimensions = [0, 2]
// CHECK-NEXT:    return
func.func @broadcasts_merge(%x: !v, %a: tensor<3x4xi32>, %b: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = linalg.broadcast ins(%x : !v) outs(%a : tensor<3x4xi32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xi32>) outs(%b : tensor<2x3x4xi32>) dimensions = [0]
  return %1 : tensor<2x3x4xi32>
}

// CHECK-LABEL: func.func @transpose_goes_before_broadcast
// CHECK:         %[[T:.+]] = linalg.transpose {{.+}} outs(%{{.+}} : tensor<4x2xi32>) permutation = [1, 0]
// CHECK-NEXT:    linalg.broadcast ins(%[[T]] : {{.+}} dimensions = [2]
func.func @transpose_goes_before_broadcast(%x: tensor<2x4xi32>, %a: tensor<2x3x4xi32>, %b: tensor<4x2x3xi32>) -> tensor<4x2x3xi32> {
  %0 = linalg.broadcast ins(%x : tensor<2x4xi32>) outs(%a : tensor<2x3x4xi32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x3x4xi32>) outs(%b : tensor<4x2x3xi32>) permutation = [2, 0, 1]
  return %1 : tensor<4x2x3xi32>
}
