// RUN: pyopt %s -linalg-fold-unit-extent-dims --verify-semantics | FileCheck %s
// RUN: pyopt %s -linalg-fold-unit-extent-dims=use-rank-reducing-slices --verify-semantics | FileCheck %s --check-prefix=SLICES
// RUN: pyopt %s -transform-interpreter=entry-point=reshapes --verify-semantics | FileCheck %s --check-prefix=STEP
// RUN: pyopt %s -transform-interpreter=entry-point=slices --verify-semantics | FileCheck %s --check-prefix=SLICES

// CHECK-LABEL: @unit_loops_go
// CHECK:       tensor.collapse_shape %arg0 {{.*}} into tensor<?xindex>
// CHECK:       %[[R:.+]] = linalg.generic {{.*}} iterator_types = ["parallel"]
// CHECK:       linalg.index 0
// CHECK:       tensor.expand_shape %[[R]] {{.*}} into tensor<1x?xindex>
// STEP:        tensor.collapse_shape %arg0 {{.*}} into tensor<?xindex>
// SLICES:      tensor.extract_slice %arg0[0, 0, 0] {{.*}} to tensor<?xindex>
// SLICES:      %[[R:.+]] = linalg.generic {{.*}} iterator_types = ["parallel"]
// SLICES:      tensor.insert_slice %[[R]] into %arg1
func.func @unit_loops_go(%x: tensor<1x?x1xindex>, %y: tensor<1x?xindex>) -> tensor<1x?xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<1x?x1xindex>) outs(%y : tensor<1x?xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %place = arith.addi %i, %j : index
    %sum = arith.addi %in, %place : index
    linalg.yield %sum : index
  } -> tensor<1x?xindex>
  return %r : tensor<1x?xindex>
}

// CHECK-LABEL: @buffers_are_viewed
// CHECK:       memref.collapse_shape %arg0
// SLICES:      memref.subview %arg0[0, 0] [1, 3]
func.func @buffers_are_viewed(%x: memref<1x3xf32>, %y: memref<3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (0, i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<1x3xf32>) outs(%y : memref<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// CHECK-LABEL: @an_init_that_is_read_becomes_an_input
// CHECK:       %[[EMPTY:.+]] = tensor.empty
// CHECK:       linalg.generic {{.*}} ins(%arg0, %arg1 {{.*}} outs(%[[EMPTY]]
func.func @an_init_that_is_read_becomes_an_input(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<3xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @a_pad_keeps_the_unit_dimensions_that_it_pads
// CHECK:       tensor.pad %{{.+}} low[1, 0] high[0, 2]
func.func @a_pad_keeps_the_unit_dimensions_that_it_pads(%x: tensor<1x1x3xf32>, %v: f32) -> tensor<1x2x5xf32> {
  %r = tensor.pad %x low[0, 1, 0] high[0, 0, 2] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %v : f32
  } : tensor<1x1x3xf32> to tensor<1x2x5xf32>
  return %r : tensor<1x2x5xf32>
}

// CHECK-LABEL: @slices_lose_unit_dimensions
// CHECK:       tensor.extract_slice {{.*}} to tensor<2xf32>
// CHECK:       tensor.insert_slice {{.*}} : tensor<2xf32> into
func.func @slices_lose_unit_dimensions(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %row = tensor.extract_slice %x[1, 0] [1, 2] [1, 1] : tensor<3x3xf32> to tensor<1x2xf32>
  %r = tensor.insert_slice %row into %x[2, 1] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @reshapes(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !op
    transform.yield
  }
  transform.named_sequence @slices(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !op
    transform.yield
  }
}
