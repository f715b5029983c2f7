// DIFFERENCE: Elementwise fusion in mlir-opt repeats a producer's side effects, and empties any init that the body does not read; pyopt fuses only producers without effects, and keeps an init that is not overwritten whole.
// RUN: pyopt %s -linalg-fuse-elementwise-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=THEIRS %}

// Only the diagonal of %y is written.
// CHECK:  outs(%arg1 :
// THEIRS: tensor.empty
func.func @diagonal(%s: f32, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%y : tensor<3x3xf32>) {
  ^bb0(%unused: f32):
    linalg.yield %s : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
