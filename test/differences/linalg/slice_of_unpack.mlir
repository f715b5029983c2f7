// DIFFERENCE: mlir-opt folds any slice into a `linalg.unpack`, and `unpack(pack(x))` to `x`; pyopt only if just the last tiles are cut, or the sizes are those of `x`.
// RUN: pyopt %s -canonicalize --split-input-file --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// Nor does pyopt fold a slice that is taken only under a condition.

// CHECK-LABEL: func.func @two_columns(
// CHECK:       linalg.unpack
// CHECK-NEXT:  tensor.extract_slice
// THEIRS-DAG:  error: expected 'tensor<2x2x2xi32>' for the packed domain
func.func @two_columns(%tiles: tensor<2x3x2xi32>, %out: tensor<4x3xi32>) -> tensor<4x2xi32> {
  %all = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<2x3x2xi32> -> tensor<4x3xi32>
  %r = tensor.extract_slice %all[0, 0] [4, 2] [1, 1] : tensor<4x3xi32> to tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}

// -----

// CHECK-LABEL: func.func @shorter_round_trip(
// CHECK:       linalg.pack
// CHECK-NEXT:  linalg.unpack
// THEIRS-DAG:  return %arg0
func.func @shorter_round_trip(%x: tensor<?xi32>, %tiles: tensor<?x4xi32>, %out: tensor<?xi32>) -> tensor<?xi32> {
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xi32> -> tensor<?x4xi32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<?x4xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
