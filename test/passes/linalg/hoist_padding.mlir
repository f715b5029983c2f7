// DEFINE: %{tile} = -linalg-tile="tile-sizes=4,4 op=linalg.matmul" -linalg-tile="tile-sizes=8 op=linalg.dot" -linalg-tile="tile-sizes=3 op=linalg.dot"
// RUN: pyopt %s %{tile} -linalg-pad -hoist-padding=num-loops=2 -canonicalize -cse --verify-semantics | FileCheck %s
// RUN: pyopt %s %{tile} -linalg-pad -test-linalg-transform-patterns=test-hoist-padding=2 -canonicalize -cse | FileCheck %s
// RUN: pyopt %s %{tile} -linalg-pad -test-linalg-transform-patterns=test-hoist-padding-2-level -canonicalize -cse | FileCheck %s

// Each operand is packed by the one loop that indexes it; the other loop reuses the tiles.
// CHECK-LABEL: func.func @reuse
// CHECK:         %[[ROWS:.+]] = scf.for {{.*}} -> (tensor<3x4x5xf32>)
// CHECK-NOT:       scf.for
// CHECK:           tensor.pad
// CHECK:         %[[COLUMNS:.+]] = scf.for {{.*}} -> (tensor<2x5x4xf32>)
// CHECK-NOT:       scf.for
// CHECK:           tensor.pad
// CHECK:         scf.for
// CHECK:           scf.for
// CHECK:             %[[A:.+]] = tensor.extract_slice %[[ROWS]][%{{.+}}, 0, 0] [1, 4, 5] [1, 1, 1]
// CHECK:             %[[B:.+]] = tensor.extract_slice %[[COLUMNS]][%{{.+}}, 0, 0] [1, 5, 4] [1, 1, 1]
// CHECK:             linalg.matmul ins(%[[A]], %[[B]] :
func.func @reuse(%a: tensor<10x5xf32>, %b: tensor<5x7xf32>, %c: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x5xf32>, tensor<5x7xf32>) outs(%c : tensor<10x7xf32>) -> tensor<10x7xf32>
  return %r : tensor<10x7xf32>
}

// The inner loop runs three times in a full tile and fewer in the last: there must be three slots.
// CHECK-LABEL: func.func @two_levels_of_tiling
// CHECK:         tensor.empty(%{{.+}}) : tensor<?x3x3xf32>
// CHECK:         scf.for
// CHECK:           %[[OUTER:.+]] = tensor.extract_slice %arg0
// CHECK:           scf.for
// CHECK:             %[[INNER:.+]] = tensor.extract_slice %[[OUTER]]
// CHECK:             tensor.pad %[[INNER]]
// CHECK:         linalg.dot
// CHECK-NOT:     tensor.pad
func.func @two_levels_of_tiling(%x: tensor<?xf32>, %y: tensor<?xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %y : tensor<?xf32>, tensor<?xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
