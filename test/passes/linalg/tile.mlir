// RUN: pyopt %s -linalg-tile="tile-sizes=4,0,2 op=linalg.matmul" -linalg-tile="tile-sizes=2 op=linalg.matmul" \
// RUN:   -canonicalize --verify-semantics | FileCheck %s
// RUN: pyopt %s -linalg-tile="tile-sizes=2,4,0 interchange=1,0" -canonicalize --verify-semantics 2>%t | FileCheck %s --check-prefix=ALL
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: pyopt %s -linalg-tile="tile-sizes=4,4 op=linalg.matmul forall" --verify-semantics | FileCheck %s --check-prefix=FORALL
// RUN: not pyopt %s -linalg-tile=tile-sizes=-1 2>&1 | FileCheck %s --check-prefix=NEGATIVE

// NEGATIVE: error: -linalg-tile: tile-sizes must not be negative

// CHECK-LABEL: func.func @two_levels
// CHECK:         linalg.fill
// CHECK-COUNT-3: scf.for
// CHECK:         linalg.matmul ins({{.+}} : tensor<2x2xf32>, tensor<2x8xf32>)
// ALL-LABEL: func.func @two_levels
// ALL:         scf.for {{.+}} step %c4
// ALL-NEXT:    scf.for {{.+}} step %c2
// ALL:         linalg.fill {{.+}} -> tensor<2x4xf32>
// ALL:         linalg.matmul {{.+}} -> tensor<2x4xf32>
// FORALL: scf.forall (%{{.+}}, %{{.+}}) in (2, 2)
func.func @two_levels(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>, %start: f32) -> tensor<8x8xf32> {
  %c = linalg.fill ins(%start : f32) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @dynamic_buffers
// CHECK:         memref.dim
// CHECK:         affine.min
// CHECK:         memref.subview
// CHECK:         linalg.matmul
func.func @dynamic_buffers(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

// ALL-LABEL: func.func @refused
// ALL-NOT:     scf.for
// REMARK: remark: not tiled: the subscript -d0 + 3 does not grow with the loops that are tiled
func.func @refused(%x: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (3 - i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xi32>) outs(%x : tensor<4x4xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<4x4xi32>
  return %0 : tensor<4x4xi32>
}
