// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_loop_is_cut_in_two
// CHECK:       linalg.abs {first} ins(%{{.+}} : tensor<3xf32>)
// CHECK:       tensor.extract_slice %arg0[3] [4]
// CHECK:       linalg.abs {second} ins(%{{.+}} : tensor<4xf32>)
func.func @a_loop_is_cut_in_two(%x: tensor<7xf32>, %y: tensor<7xf32>) -> tensor<7xf32> {
  %r = linalg.abs ins(%x : tensor<7xf32>) outs(%y : tensor<7xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %parts = transform.structured.split %op after 3 {dimension = 0} : !op
    %first, %second = transform.split_handle %parts : (!op) -> (!op, !op)
    transform.annotate %first "first" : !op
    transform.annotate %second "second" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_dynamic_loop_may_end_before_the_point
// CHECK:       affine.min
// CHECK:       linalg.dot
// CHECK:       linalg.dot
func.func @a_dynamic_loop_may_end_before_the_point(%x: tensor<?xi32>, %s: tensor<i32>) -> tensor<i32> {
  %r = linalg.dot ins(%x, %x : tensor<?xi32>, tensor<?xi32>) outs(%s : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: @buffers_are_cut_by_views
// CHECK:       memref.subview %arg0[0] [3]
// CHECK:       memref.subview %arg0[3] [2]
func.func @buffers_are_cut_by_views(%x: memref<5xi32>, %s: memref<i32>) {
  linalg.dot ins(%x, %x : memref<5xi32>, memref<5xi32>) outs(%s : memref<i32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %parts = transform.structured.split %ops after 3 {dimension = 0} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_multiway_split_takes_a_list_of_lengths
// CHECK:       linalg.abs ins(%{{.+}} : tensor<4xf32>)
// CHECK:       linalg.abs ins(%{{.+}} : tensor<2xf32>)
// CHECK:       linalg.abs ins(%{{.+}} : tensor<1xf32>)
func.func @a_multiway_split_takes_a_list_of_lengths(%x: tensor<7xf32>, %y: tensor<7xf32>) -> tensor<7xf32> {
  %r = linalg.abs ins(%x : tensor<7xf32>) outs(%y : tensor<7xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %lengths = transform.merge_handles %four, %two : !transform.param<i64>
    %parts = transform.structured.split %op after %lengths {dimension = 0, multiway} : !op, !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: @two_tile_sizes_cover_a_loop
// CHECK:       linalg.abs {high = 4 : i64, low = 3 : i64, point = 9 : i64}
func.func @two_tile_sizes_cover_a_loop(%x: tensor<13xf32>) -> tensor<13xf32> {
  %r = linalg.abs ins(%x : tensor<13xf32>) outs(%x : tensor<13xf32>) -> tensor<13xf32>
  return %r : tensor<13xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 0, target_size = 4} : (!op) -> !transform.param<i64>
    transform.annotate %op "low" = %low : !op, !transform.param<i64>
    transform.annotate %op "high" = %high : !op, !transform.param<i64>
    transform.annotate %op "point" = %point : !op, !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: @two_tile_sizes_are_computed
// CHECK:       cf.assert %{{.+}}, "could not compute dynamic multi-size tile shapes"
// CHECK:       scf.for
// CHECK:       scf.for
func.func @two_tile_sizes_are_computed(%x: tensor<14xf32>) -> tensor<14xf32> {
  %r = linalg.abs ins(%x : tensor<14xf32>) outs(%x : tensor<14xf32>) -> tensor<14xf32>
  return %r : tensor<14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 0, target_size = 4, divisor = 2} : (!op) -> !op
    %parts = transform.structured.split %op after %point {dimension = 0} : !op, !op
    %first, %second = transform.split_handle %parts : (!op) -> (!op, !op)
    %a:2 = transform.structured.tile_using_for %first tile_sizes [%low] : (!op, !op) -> (!op, !op)
    %b:2 = transform.structured.tile_using_for %second tile_sizes [%high] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @parts_hold_neighbouring_terms
// CHECK:       tensor.expand_shape %arg0 {{.*}} into tensor<3x2x4xi32>
// CHECK:       %[[ZERO:.+]] = arith.constant 0 : i32
// CHECK:       linalg.fill ins(%[[ZERO]] : i32) outs(%{{.+}} : tensor<3x2xi32>)
// CHECK:       %[[PARTS:.+]] = linalg.generic
// CHECK:       linalg.generic {{.*}} ins(%[[PARTS]] : tensor<3x2xi32>) outs(%arg2
func.func @parts_hold_neighbouring_terms(%a: tensor<3x8xi32>, %x: tensor<8xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.matvec ins(%a, %x : tensor<3x8xi32>, tensor<8xi32>) outs(%y : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: @parts_may_be_interleaved
// CHECK:       tensor.expand_shape %arg0 {{.*}} into tensor<4x2xi8>
// CHECK:       bufferization.alloc_tensor() : tensor<2xi8>
// CHECK:       arith.constant 127 : i8
func.func @parts_may_be_interleaved(%x: tensor<8xi8>, %s: tensor<i8>) -> tensor<i8> {
  %r = linalg.reduce { arith.minsi } ins(%x : tensor<8xi8>) outs(%s : tensor<i8>) dimensions = [0]
  return %r : tensor<i8>
}
// CHECK-LABEL: @scaled_subscripts_need_no_reshape
// CHECK-NOT:   tensor.expand_shape
// CHECK:       linalg.generic {{.*}} ins(%arg0, %arg1, %{{.+}} : tensor<2x6xi32>, tensor<6x2xi32>, tensor<3x2xi1>)
func.func @scaled_subscripts_need_no_reshape(%a: tensor<2x6xi32>, %b: tensor<6x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x6xi32>, tensor<6x2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matvec = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %a:4 = transform.structured.split_reduction %matvec {split_factor = 2, insert_split_dimension = 1} : (!op) -> (!op, !op, !op, !op)
    %reduce = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %b:4 = transform.structured.split_reduction %reduce {split_factor = 2, inner_parallel, use_alloc} : (!op) -> (!op, !op, !op, !op)
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %c:4 = transform.structured.split_reduction %matmul {split_factor = 2, insert_split_dimension = 2, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @each_place_in_a_tile_has_an_accumulator
// CHECK:       %[[ONE:.+]] = arith.constant 1 : i32
// CHECK:       linalg.fill ins(%[[ONE]] : i32) outs(%{{.+}} : tensor<3x4xi32>)
// CHECK:       %[[PARTS:.+]] = scf.for
// CHECK:       ["parallel", "parallel"]
// CHECK:       linalg.reduce {{.*}}ins(%[[PARTS]] : tensor<3x4xi32>) outs(%arg1
func.func @each_place_in_a_tile_has_an_accumulator(%x: tensor<3x?xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.reduce { arith.muli } ins(%x : tensor<3x?xi32>) outs(%y : tensor<3xi32>) dimensions = [1]
  return %r : tensor<3xi32>
}
// CHECK-LABEL: @each_thread_has_an_accumulator
// CHECK:       linalg.fill {{.*}} -> tensor<3x2xi32>
// CHECK:       %[[PARTS:.+]] = scf.forall (%{{.+}}) in (2)
// CHECK:       linalg.matvec
// CHECK:       linalg.reduce {{.*}}ins(%[[PARTS]]
func.func @each_thread_has_an_accumulator(%a: tensor<3x8xi32>, %x: tensor<8xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.matvec ins(%a, %x : tensor<3x8xi32>, tensor<8xi32>) outs(%y : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: @each_tile_has_an_accumulator
// CHECK:       linalg.fill {{.*}} -> tensor<3xi32>
// CHECK:       scf.forall (%{{.+}}) = (0) to (7) step (3)
func.func @each_tile_has_an_accumulator(%x: tensor<7xi32>, %s: tensor<i32>) -> tensor<i32> {
  %r = linalg.dot ins(%x, %x : tensor<7xi32>, tensor<7xi32>) outs(%s : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %reduce = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %a:4 = transform.structured.tile_reduction_using_for %reduce by tile_sizes = [0, 4] : (!op) -> (!op, !op, !op, !op)
    %matvec = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %b:4 = transform.structured.tile_reduction_using_forall %matvec by num_threads = [0, 2] : (!op) -> (!op, !op, !op, !op)
    %dot = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %c:4 = transform.structured.tile_reduction_using_forall %dot reduction_dims = [0] by tile_sizes = [3] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @loops_grow_to_a_size
// CHECK:       linalg.matvec ins(%{{.+}}, %{{.+}} : tensor<4x5xf32>, tensor<5xf32>) outs(%{{.+}} : tensor<4xf32>)
// CHECK-NEXT:  tensor.extract_slice %{{.+}}[0] [3]
func.func @loops_grow_to_a_size(%a: tensor<3x5xf32>, %x: tensor<5xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<3x5xf32>, tensor<5xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: @a_window_grows_with_its_loop
// CHECK:       linalg.conv_1d ins(%{{.+}}, %{{.+}} : tensor<10xf32>, tensor<3xf32>) outs(%{{.+}} : tensor<8xf32>)
func.func @a_window_grows_with_its_loop(%x: tensor<7xf32>, %w: tensor<3xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<7xf32>, tensor<3xf32>) outs(%y : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matvec = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %a:2 = transform.structured.pad_tiling_interface %matvec to padding_sizes [4]
        {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op)
    %conv = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    %b:2 = transform.structured.pad_tiling_interface %conv to padding_sizes [4, 0] pad_to_multiple_of
        {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @dynamic_loops_get_tiles_of_one
// CHECK:       scf.for
// CHECK-NOT:   scf.for
// CHECK:       linalg.abs ins(%{{.+}} : tensor<1x3xf32>)
func.func @dynamic_loops_get_tiles_of_one(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.abs ins(%x : tensor<?x3xf32>) outs(%x : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: @an_op_on_buffers_becomes_loops
// CHECK:       scf.for %[[I:.+]] =
// CHECK:       scf.for %[[J:.+]] =
// CHECK:       arith.mulf
// CHECK:       memref.store %{{.+}}, %arg2
// CHECK-NOT:   linalg.matvec ins
func.func @an_op_on_buffers_becomes_loops(%a: memref<3x2xf32>, %x: memref<2xf32>, %y: memref<3xf32>) {
  linalg.matvec ins(%a, %x : memref<3x2xf32>, memref<2xf32>) outs(%y : memref<3xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %tile = transform.structured.scalarize %abs : (!op) -> !op
    %matvec = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %loops = transform.structured.convert_to_loops %matvec : (!op) -> !op
    transform.yield
  }
}

// -----

// Untiled reduction loops stay in the tile.
// CHECK-LABEL: @only_tiled_loops_get_a_dimension
// CHECK:       linalg.fill {{.*}} -> tensor<2xi32>
// CHECK:       ["parallel", "reduction"]
func.func @only_tiled_loops_get_a_dimension(%x: tensor<4x3xi32>, %s: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<4x3xi32>) outs(%s : tensor<i32>) dimensions = [0, 1]
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %a:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2, 0] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
