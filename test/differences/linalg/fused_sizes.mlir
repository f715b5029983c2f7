// DIFFERENCE: Elementwise fusion in mlir-opt loses sizes that only a window, a pad, a branch or a loop that may be empty gave; pyopt keeps them apart.
// RUN: pyopt %s -linalg-fuse-elementwise-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=THEIRS %}

// mlir-opt leaves invalid IR when fusion turns a window `i + j` into a plain `i`, and when a
// reshape crosses a pad that is more static than its source. It also moves a guarded
// `tensor.expand_shape` out of its branch, and forgets an unread init that a dynamic loop may never
// overwrite. pyopt casts around the pad, and leaves the other three alone.

// With no columns the result is %y; mlir-opt returns an empty tensor's contents.
// CHECK:  outs(%arg1 :
// THEIRS: tensor.empty
func.func @last_column(%x: tensor<4x?xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%x : tensor<4x?xi32>) outs(%y : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
