// DIFFERENCE: When elementwise fusion drops an unread input, pyopt may keep the static sizes that it implied; mlir-opt leaves them dynamic, with other casts and dims.
// RUN: pyopt %s -linalg-fuse-elementwise-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.generic {{.*}} outs(%{{.+}} : tensor<4x4xf32>)
// THEIRS: linalg.generic {{.*}} outs(%{{.+}} : tensor<4x?xf32>)
#same = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
func.func @f(%x: tensor<4x?xf32>, %y: tensor<4x?xf32>, %out: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %square = linalg.generic {indexing_maps = [#same, #flip], iterator_types = ["parallel", "parallel"]}
      ins(%y : tensor<4x?xf32>) outs(%y : tensor<4x?xf32>) {
  ^bb0(%in: f32, %old: f32):
    linalg.yield %in : f32
  } -> tensor<4x?xf32>
  %copy = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%square : tensor<4x?xf32>) outs(%x : tensor<4x?xf32>) {
  ^bb0(%in: f32, %old: f32):
    %twice = arith.addf %in, %in : f32
    linalg.yield %twice : f32
  } -> tensor<4x?xf32>
  %r = linalg.generic {indexing_maps = [#flip, #same, #flip], iterator_types = ["parallel", "parallel"]}
      ins(%x, %copy : tensor<4x?xf32>, tensor<4x?xf32>) outs(%out : tensor<?x?xf32>) {
  ^bb0(%in: f32, %unread: f32, %old: f32):
    %negated = arith.negf %in : f32
    linalg.yield %negated : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
