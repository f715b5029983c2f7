// RUN: pyopt %s -linalg-vectorize --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @inputs_are_spread_over_all_loops
// CHECK:         %[[ROW:.+]] = vector.transfer_read {{.*}}(d0) -> (0, d0)>} : tensor<3xf32>, vector<2x3xf32>
// CHECK:         %[[SCALE:.+]] = vector.broadcast %{{.+}} : f32 to vector<2x3xf32>
// CHECK:         %[[R:.+]] = arith.mulf %[[ROW]], %[[SCALE]] fastmath<fast>
// CHECK:         vector.transfer_write %[[R]], {{.*}}(d0, d1) -> (d1, d0)>} : vector<2x3xf32>, tensor<3x2xf32>
func.func @inputs_are_spread_over_all_loops(%row: tensor<3xf32>, %s: f32, %out: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<3xf32>) outs(%out : tensor<3x2xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.mulf %x, %s fastmath<fast> : f32
    linalg.yield %y : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @reduction_to_a_scalar_on_buffers
// CHECK:         %[[ACC:.+]] = vector.extract %{{.+}}[] : i32 from vector<i32>
// CHECK:         %[[PRODUCTS:.+]] = arith.muli
// CHECK:         vector.multi_reduction <add>, %[[PRODUCTS]], %[[ACC]] [0] : vector<4xi32> to i32
func.func @reduction_to_a_scalar_on_buffers(%a: memref<4xi8>, %out: memref<i32>) {
  linalg.dot ins(%a, %a : memref<4xi8>, memref<4xi8>) outs(%out : memref<i32>)
  return
}

// CHECK-LABEL: func.func @counters_are_steps
// CHECK:         %[[I:.+]] = vector.step : vector<2xindex>
// CHECK:         vector.transpose %{{.+}}, [1, 0] : vector<3x2xindex> to vector<2x3xindex>
// CHECK:         vector.step : vector<3xindex>
// CHECK:         vector.gather
func.func @counters_are_steps(%table: tensor<9x9xi32>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%out : tensor<2x3xi32>) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = affine.apply affine_map<(i, j) -> (i * 2 + j mod 2)>(%i, %j)
    %v = tensor.extract %table[%k, %j] : tensor<9x9xi32>
    linalg.yield %v : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @neighbours_and_one_element_need_no_gather
// CHECK-NOT:     vector.gather
// CHECK:         vector.transfer_read {{.*}} {in_bounds = [true]} : tensor<9x9xi32>, vector<4xi32>
// CHECK-NOT:     vector.gather
// CHECK:         vector.transfer_read {{.*}}(d0, d1) -> (0)>} : tensor<9x9xi32>, vector<4xi32>
func.func @neighbours_and_one_element_need_no_gather(%table: tensor<9x9xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  %c3 = arith.constant 3 : index
  %r = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]}
      outs(%out : tensor<4xi32>) {
  ^bb0(%old: i32):
    %j = linalg.index 0 : index
    %k = arith.addi %j, %c3 : index
    %run = tensor.extract %table[%c3, %k] : tensor<9x9xi32>
    %one = tensor.extract %table[%c3, %c3] : tensor<9x9xi32>
    %v = arith.subi %run, %one : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @bounded_sizes_are_masked
// CHECK:         %[[MASK:.+]] = vector.create_mask %{{.+}} : vector<4xi1>
// CHECK:         vector.mask %[[MASK]] { vector.transfer_write
func.func @bounded_sizes_are_masked(%x: tensor<4xf32>, %is_short: i1) -> tensor<?xf32> {
  %flag = arith.index_castui %is_short : i1 to index
  %n = affine.min affine_map<(s) -> (4 - s, 4)>(%flag)
  %part = tensor.extract_slice %x[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %r = linalg.abs ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @a_convolution_has_a_contraction_for_each_tap
// CHECK-COUNT-2: vector.contract {{.*}} : vector<1x3x2xf32>, vector<2x4xf32> into vector<1x3x4xf32>
// CHECK-NOT:     vector.contract
func.func @a_convolution_has_a_contraction_for_each_tap(%x: tensor<1x2x4xf32>, %k: tensor<4x2x2xf32>, %out: tensor<1x4x3xf32>) -> tensor<1x4x3xf32> {
  %r = linalg.conv_1d_ncw_fcw ins(%x, %k : tensor<1x2x4xf32>, tensor<4x2x2xf32>) outs(%out : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// CHECK-LABEL: func.func @strided_pooling_is_unrolled_over_the_width
// CHECK-COUNT-4: arith.maximumf {{.*}} : vector<1x1x2xf32>
func.func @strided_pooling_is_unrolled_over_the_width(%x: tensor<1x4x2xf32>, %k: tensor<2xf32>, %out: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %r = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%x, %k : tensor<1x4x2xf32>, tensor<2xf32>) outs(%out : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}
