// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_tile_longer_than_its_loop_is_padded_to_its_own_size
// CHECK:       linalg.exp {{.*}} -> tensor<8xf32>
func.func @a_tile_longer_than_its_loop_is_padded_to_its_own_size(%x: tensor<5xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
  %0 = linalg.exp ins(%x : tensor<5xf32>) outs(%y : tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0.0 : f32, 0.0 : f32], padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL:   @and_promoted_to_its_own_size
// CHECK-COUNT-2: memref.alloc() : memref<32xi8>
func.func @and_promoted_to_its_own_size(%x: memref<5xf32>, %y: memref<5xf32>) {
  linalg.exp ins(%x : memref<5xf32>) outs(%y : memref<5xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %promoted = transform.structured.promote %tile : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL:   @a_thread_that_may_be_idle_allocates_what_it_needs
// CHECK-COUNT-2: memref.alloc(%{{.+}}) : memref<?xi8>
func.func @a_thread_that_may_be_idle_allocates_what_it_needs(%x: memref<5xf32>, %y: memref<5xf32>) {
  linalg.exp ins(%x : memref<5xf32>) outs(%y : memref<5xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_forall %op num_threads [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %promoted = transform.structured.promote %tile : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_tile_of_whole_inner_tiles_is_unpacked_in_place
// CHECK-NOT:   tensor.empty
// CHECK:       linalg.unpack
func.func @a_tile_of_whole_inner_tiles_is_unpacked_in_place(%x: tensor<2x4xf32>, %y: tensor<7xf32>) -> tensor<7xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<2x4xf32> -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @any_other_is_cut_from_whole_ones
// CHECK:       %[[ROOM:.+]] = tensor.empty
// CHECK:       %[[WHOLE:.+]] = linalg.unpack {{.*}} into %[[ROOM]]
// CHECK:       tensor.extract_slice %[[WHOLE]]
func.func @any_other_is_cut_from_whole_ones(%x: tensor<2x4xf32>, %y: tensor<7xf32>) -> tensor<7xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<2x4xf32> -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @the_window_of_a_padded_tile_is_static
// CHECK:       linalg.conv_1d ins({{.*}} : tensor<10xi32>, tensor<3xi32>)
func.func @the_window_of_a_padded_tile_is_static(%x: tensor<14xi32>, %w: tensor<3xi32>, %y: tensor<12xi32>) -> tensor<12xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<14xi32>, tensor<3xi32>) outs(%y : tensor<12xi32>) -> tensor<12xi32>
  return %0 : tensor<12xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded:2 = transform.structured.pad_tiling_interface %tile to padding_sizes [8] {padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %function : !transform.any_op
    transform.yield
  }
}
