// RUN: pyopt %s -test-linalg-data-layout-propagation --verify-semantics | FileCheck %s

#same = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
         iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: @a_pack_moves_above_a_generic
// CHECK:       %[[X:.+]] = linalg.pack %arg0 {{.*}}inner_dims_pos = [0] inner_tiles = [2]
// CHECK:       %[[R:.+]] = linalg.generic {{.*}} ins(%[[X]] : tensor<2x2xf32>)
// CHECK:       return %[[R]]
func.func @a_pack_moves_above_a_generic(%x: tensor<4xf32>, %y: tensor<4x3xf32>) -> tensor<2x3x2xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<4x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<4x3xf32>
  %empty = tensor.empty() : tensor<2x3x2xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<4x3xf32> -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: @an_unpack_moves_below_a_generic
// CHECK:       %[[R:.+]] = linalg.generic {{.*}} ins(%arg0 : tensor<2x3x2xf32>)
// CHECK:       linalg.unpack %[[R]]
func.func @an_unpack_moves_below_a_generic(%x: tensor<2x3x2xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<2x3x2xf32> -> tensor<3x3xf32>
  %1 = linalg.generic #same ins(%0 : tensor<3x3xf32>) outs(%y : tensor<3x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %minus = arith.negf %in : f32
    linalg.yield %minus : f32
  } -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}

// CHECK-LABEL: @a_generic_that_asks_for_its_place_stays
// CHECK-NEXT:  linalg.unpack
func.func @a_generic_that_asks_for_its_place_stays(%x: tensor<2x3x2xindex>, %y: tensor<4x3xindex>) -> tensor<4x3xindex> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<2x3x2xindex> -> tensor<4x3xindex>
  %1 = linalg.generic #same ins(%0 : tensor<4x3xindex>) outs(%y : tensor<4x3xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %in, %i : index
    linalg.yield %sum : index
  } -> tensor<4x3xindex>
  return %1 : tensor<4x3xindex>
}

// CHECK-LABEL: @a_slice_moves_below_a_generic
// CHECK:       %[[R:.+]] = linalg.generic {{.*}} ins(%arg0 : tensor<5x3xf32>)
// CHECK:       tensor.extract_slice %[[R]][1, 0] [3, 3]
func.func @a_slice_moves_below_a_generic(%x: tensor<5x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = tensor.extract_slice %x[1, 0] [3, 3] [1, 1] : tensor<5x3xf32> to tensor<3x3xf32>
  %1 = linalg.generic #same ins(%0 : tensor<3x3xf32>) outs(%y : tensor<3x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %minus = arith.negf %in : f32
    linalg.yield %minus : f32
  } -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}

// CHECK-LABEL: @a_pack_moves_above_a_pad
// CHECK:       %[[X:.+]] = linalg.pack %arg0
// CHECK:       tensor.pad %[[X]] low[0, 1, 0] high[0, 1, 0]
func.func @a_pack_moves_above_a_pad(%x: tensor<4x1xf32>, %v: f32) -> tensor<2x3x2xf32> {
  %0 = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x1xf32> to tensor<4x3xf32>
  %empty = tensor.empty() : tensor<2x3x2xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<4x3xf32> -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: @an_unpack_moves_below_a_pad_of_untiled_dimensions
// CHECK:       %[[X:.+]] = tensor.pad %arg0 low[0, 1, 0] high[0, 0, 0]
// CHECK:       %[[Y:.+]] = linalg.unpack %[[X]]
// CHECK:       tensor.pad %[[Y]] low[1, 0]
func.func @an_unpack_moves_below_a_pad_of_untiled_dimensions(%x: tensor<2x3x2xf32>, %y: tensor<4x3xf32>, %v: f32) -> tensor<5x4xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<2x3x2xf32> -> tensor<4x3xf32>
  %1 = tensor.pad %0 low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x3xf32> to tensor<4x4xf32>
  %2 = tensor.pad %1 low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x4xf32> to tensor<5x4xf32>
  return %2 : tensor<5x4xf32>
}

// CHECK-LABEL: @a_pack_moves_above_a_collapse
// CHECK:       %[[X:.+]] = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2]
// CHECK-NEXT:  tensor.collapse_shape %[[X]]
func.func @a_pack_moves_above_a_collapse(%x: tensor<3x4xf32>, %y: tensor<6x2xf32>) -> tensor<6x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<12xf32> -> tensor<6x2xf32>
  return %1 : tensor<6x2xf32>
}

// CHECK-LABEL: @tiles_that_straddle_rows_stay
// CHECK-NEXT:  tensor.collapse_shape
func.func @tiles_that_straddle_rows_stay(%x: tensor<4x3xf32>, %y: tensor<6x2xf32>) -> tensor<6x2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<12xf32> -> tensor<6x2xf32>
  return %1 : tensor<6x2xf32>
}

// CHECK-LABEL: @a_pack_moves_above_an_expansion
// CHECK:       %[[X:.+]] = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2]
// CHECK-NEXT:  tensor.expand_shape %[[X]]
func.func @a_pack_moves_above_an_expansion(%x: tensor<12xf32>, %y: tensor<3x2x2xf32>) -> tensor<3x2x2xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %1 = linalg.pack %0 inner_dims_pos = [1] inner_tiles = [2] into %y : tensor<3x4xf32> -> tensor<3x2x2xf32>
  return %1 : tensor<3x2x2xf32>
}

// CHECK-LABEL: @an_unpack_moves_below_an_expansion
// CHECK:       %[[X:.+]] = tensor.expand_shape %arg0 {{.*}} into tensor<3x2x2xf32>
// CHECK:       linalg.unpack %[[X]] inner_dims_pos = [1]
func.func @an_unpack_moves_below_an_expansion(%x: tensor<6x2xf32>, %y: tensor<12xf32>) -> tensor<3x4xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<6x2xf32> -> tensor<12xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}
