// DIFFERENCE: Folding fills, copies and splats, mlir-opt overlooks a pack's padding, a cast, a stride or that only a diagonal is copied; pyopt keeps the elements.
// RUN: pyopt %s -canonicalize --split-input-file --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// mlir-opt returns six sevens and two more in the place of %v.
// CHECK-LABEL: func.func @padded(
// CHECK:       linalg.pack {{.*}} padding_value
// THEIRS-DAG:  dense<7> : tensor<2x4xi32>
func.func @padded(%v: i32, %out: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %x = arith.constant dense<7> : tensor<6xi32>
  %r = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<6xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// -----

// CHECK-LABEL: func.func @unsigned_copy(
// CHECK:       linalg.copy {cast = #linalg.type_fn<cast_unsigned>}
// THEIRS-DAG:  error: 'linalg.fill' op expected fill value type
func.func @unsigned_copy(%v: i8, %bytes: tensor<4xi8>, %out: tensor<4xi32>) -> tensor<4xi32> {
  %filled = linalg.fill ins(%v : i8) outs(%bytes : tensor<4xi8>) -> tensor<4xi8>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%filled : tensor<4xi8>) outs(%out : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK-LABEL: func.func @strided_insertion(
// CHECK:       tensor.insert_slice {{.*}}[2] [2] [2]
// THEIRS-DAG:  tensor.insert_slice {{.*}}[1] [2] [2]
func.func @strided_insertion(%x: tensor<2xi32>, %out: tensor<8xi32>) -> tensor<8xi32> {
  %zero = arith.constant 0 : i32
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<2xi32> to tensor<3xi32>
  %filled = linalg.fill ins(%zero : i32) outs(%out : tensor<8xi32>) -> tensor<8xi32>
  %r = tensor.insert_slice %padded into %filled[0] [3] [2] : tensor<3xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// CHECK-LABEL: func.func @diagonal(
// CHECK:       linalg.generic
// THEIRS-DAG:  return %arg0
#diagonal = affine_map<(i) -> (i, i)>
func.func @diagonal(%x: tensor<3x3xi32>, %y: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%x : tensor<3x3xi32>) outs(%y : tensor<3x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
