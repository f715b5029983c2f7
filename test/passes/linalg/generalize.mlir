// RUN: pyopt %s --linalg-generalize-named-ops --verify-semantics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @unsigned_matmul
// CHECK-NEXT:    linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]}
// CHECK-NEXT:    ^bb0(%[[A:.+]]: i8, %[[B:.+]]: i64, %[[C:.+]]: i32):
// CHECK-NEXT:      %[[WIDE:.+]] = arith.extui %[[A]]
// CHECK-NEXT:      %[[NARROW:.+]] = arith.trunci %[[B]]
// CHECK-NEXT:      %[[PRODUCT:.+]] = arith.muli %[[WIDE]], %[[NARROW]]
// CHECK-NEXT:      arith.addi %[[C]], %[[PRODUCT]]
func.func @unsigned_matmul(%a: memref<2x3xi8>, %b: memref<3x4xi64>, %c: memref<2x4xi32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : memref<2x3xi8>, memref<3x4xi64>) outs(%c : memref<2x4xi32>)
  return
}

// CHECK-LABEL: func.func @unsigned_batch_reduce_matmul
// CHECK:         ^bb0(%[[A:.+]]: i8, %[[B:.+]]: i8, %{{.+}}: i32):
// CHECK-NEXT:      arith.extui %[[A]]
// CHECK-NEXT:      arith.extui %[[B]]
// DIFFERS: linalg/batch_reduce_cast
func.func @unsigned_batch_reduce_matmul(%a: memref<2x3x3xi8>, %sum: memref<3x3xi32>) {
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : memref<2x3x3xi8>, memref<2x3x3xi8>) outs(%sum : memref<3x3xi32>)
  return
}

// CHECK-LABEL: func.func @booleans
// CHECK:         arith.andi
// CHECK-NEXT:    arith.ori
func.func @booleans(%a: memref<3xi1>, %c: memref<i1>) {
  linalg.dot ins(%a, %a : memref<3xi1>, memref<3xi1>) outs(%c : memref<i1>)
  return
}

// CHECK-LABEL: func.func @window
// CHECK-NEXT:    indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>,
// CHECK:         arith.minimumf %out, %in
func.func @window(%x: memref<1x8x2xf32>, %window: memref<2xf32>, %y: memref<1x3x2xf32>) {
  linalg.pooling_nwc_min {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%x, %window : memref<1x8x2xf32>, memref<2xf32>) outs(%y : memref<1x3x2xf32>)
  return
}

// CHECK-LABEL: func.func @primitives
// CHECK-NEXT:    indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>]
// CHECK:         iterator_types = ["reduction", "parallel", "reduction"]
// CHECK:         linalg.generic
// CHECK:         math.absf
func.func @primitives(%x: memref<2x3x4xf32>, %t: memref<3x4x2xf32>, %row: memref<3xf32>) {
  linalg.transpose ins(%x : memref<2x3x4xf32>) outs(%t : memref<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.reduce { arith.maximumf } ins(%x : memref<2x3x4xf32>) outs(%row : memref<3xf32>) dimensions = [0, 2]
  linalg.map { math.absf } ins(%row : memref<3xf32>) outs(%row : memref<3xf32>)
  return
}
