// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: @each_packed_loop_gets_an_inner_loop
// CHECK:       linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 3]
// CHECK:       linalg.pack %arg1 inner_dims_pos = [0] inner_tiles = [3]
// CHECK:       %[[C:.+]] = linalg.pack %arg2 inner_dims_pos = [0] inner_tiles = [2]
// CHECK:       %[[R:.+]] = linalg.generic
// CHECK-SAME:  ["parallel", "parallel", "reduction", "parallel", "reduction"]
// CHECK-SAME:  outs(%[[C]] : tensor<2x5x2xf32>)
// CHECK:       linalg.unpack %[[R]] inner_dims_pos = [0] inner_tiles = [2] into %arg2
func.func @each_packed_loop_gets_an_inner_loop(%a: tensor<4x6xf32>, %b: tensor<6x5xf32>, %c: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x5xf32>) outs(%c : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
// CHECK-LABEL: @partial_tiles_are_padded
// CHECK:       %[[ZERO:.+]] = arith.constant 0 : i32
// CHECK:       linalg.pack %arg0 padding_value(%[[ZERO]] : i32) {{.*}} -> tensor<?x3x2x3xi32>
func.func @partial_tiles_are_padded(%a: tensor<?x7xi32>, %b: tensor<7x2xi32>, %c: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x7xi32>, tensor<7x2xi32>) outs(%c : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%op: !op):
      %packed = transform.structured.pack %op packed_sizes = [2, 0, 3] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_size_may_be_computed
// CHECK:       %[[SIZE:.+]] = arith.addi
// CHECK:       linalg.pack %arg0 {{.*}} inner_tiles = [%[[SIZE]]]
func.func @a_size_may_be_computed(%x: tensor<7xf32>) -> tensor<7xf32> {
  %two = arith.constant 2 : index
  %size = arith.addi %two, %two : index
  %r = linalg.negf ins(%x : tensor<7xf32>) outs(%x : tensor<7xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %op packed_sizes = [%size] : (!op, !op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @greedy_packing_orders_and_rounds_the_loops
// CHECK:       linalg.pack %arg0 {{.*}} -> tensor<1x2x8x2xf32>
// CHECK:       ["reduction", "parallel", "parallel", "reduction", "parallel", "parallel"]
func.func @greedy_packing_orders_and_rounds_the_loops(%a: tensor<5x4xf32>, %b: tensor<5x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<5x4xf32>, tensor<5x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
// CHECK-LABEL: @greedy_packing_leaves_other_ops
// CHECK-NEXT:  linalg.dot
func.func @greedy_packing_leaves_other_ops(%x: tensor<4xf32>, %s: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%s : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %packed = transform.structured.pack_greedily %ops matmul_packed_sizes = [2, 3, 0]
        matmul_padded_sizes_next_multiple_of = [0, 0, 4] matmul_inner_dims_order = [1, 2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @transposing_an_init_transposes_its_unpack
// CHECK:       linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
// CHECK:       outs(%{{.+}} : tensor<3x2x3x2xf32>)
// CHECK:       linalg.unpack %{{.+}} outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
func.func @transposing_an_init_transposes_its_unpack(%x: tensor<4x9xf32>, %y: tensor<4x9xf32>) -> tensor<4x9xf32> {
  %r = linalg.abs ins(%x : tensor<4x9xf32>) outs(%y : tensor<4x9xf32>) -> tensor<4x9xf32>
  return %r : tensor<4x9xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %op packed_sizes = [2, 3] : (!op) -> !op
    %unpack = transform.get_consumers_of_result %packed[0] : (!op) -> !op
    %new:3 = transform.structured.pack_transpose %unpack with_compute_op(%packed)
        outer_perm = [1, 0] inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_pack_is_a_pad_an_expansion_and_a_transpose
// CHECK:       %[[PAD:.+]] = tensor.pad %arg0 low[0, 0] high[1, 0]
// CHECK:       %[[SPLIT:.+]] = tensor.expand_shape %[[PAD]] {{.*}} into tensor<3x2x4xf32>
// CHECK:       linalg.transpose ins(%[[SPLIT]] {{.*}} permutation = [2, 0, 1]
func.func @a_pack_is_a_pad_an_expansion_and_a_transpose(%x: tensor<5x4xf32>, %v: f32, %y: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %r = linalg.pack %x padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]
      into %y : tensor<5x4xf32> -> tensor<4x3x2xf32>
  return %r : tensor<4x3x2xf32>
}
// CHECK-LABEL: @one_tile_is_inserted
// CHECK:       %[[PAD:.+]] = tensor.pad %arg0 low[0] high[1]
// CHECK:       tensor.insert_slice %[[PAD]] into %arg2[0, 0] [1, 4]
func.func @one_tile_is_inserted(%x: tensor<3xf32>, %v: f32, %y: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<3xf32> -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: @an_unpack_is_a_transpose_a_collapse_and_a_slice
// CHECK:       linalg.transpose ins(%arg0 {{.*}} permutation = [0, 2, 1]
// CHECK-NEXT:  %[[JOINED:.+]] = tensor.collapse_shape {{.*}} into tensor<6x4xf32>
// CHECK-NEXT:  %[[PART:.+]] = tensor.extract_slice %[[JOINED]][0, 0] [5, 4]
// CHECK-NEXT:  linalg.copy ins(%[[PART]]
func.func @an_unpack_is_a_transpose_a_collapse_and_a_slice(%x: tensor<3x4x2xf32>, %y: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<3x4x2xf32> -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}
// CHECK-LABEL: @one_tile_is_extracted
// CHECK-NEXT:  tensor.extract_slice %arg0[0, 0] [1, 3]
func.func @one_tile_is_extracted(%x: tensor<1x4xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<1x4xf32> -> tensor<3xf32>
  return %r : tensor<3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %p:3 = transform.structured.lower_pack %packs : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %u:4 = transform.structured.lower_unpack %unpacks : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @one_tile_may_be_reshaped_too
// CHECK:       tensor.expand_shape
// CHECK:       linalg.transpose
// CHECK:       linalg.transpose
// CHECK:       tensor.collapse_shape
func.func @one_tile_may_be_reshaped_too(%x: tensor<4xf32>, %y: tensor<1x4xf32>) -> tensor<4xf32> {
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<4xf32> -> tensor<1x4xf32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<1x4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %p:3 = transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %u:4 = transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_single_tile_deep_pack_decomposes
// CHECK:       %[[PAD:.+]] = tensor.pad %arg0 low[0, 0] high[1, 0]
// CHECK:       %[[TILE:.+]] = linalg.transpose ins(%[[PAD]] {{.*}} permutation = [1, 0]
// CHECK:       tensor.insert_slice %[[TILE]] into %arg2[0, 0, 0, 0] [1, 1, 2, 4]
func.func @a_single_tile_deep_pack_decomposes(%x: tensor<3x2xf32>, %v: f32, %y: tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32> {
  %r = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [1, 0] inner_tiles = [2, 4]
      into %y : tensor<3x2xf32> -> tensor<1x1x2x4xf32>
  return %r : tensor<1x1x2x4xf32>
}
// CHECK-LABEL: @a_single_tile_deep_unpack_decomposes
// CHECK:       %[[TILE:.+]] = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 2, 4]
// CHECK:       %[[TURNED:.+]] = linalg.transpose ins(%[[TILE]]
// CHECK:       tensor.extract_slice %[[TURNED]][0, 0] [3, 2]
func.func @a_single_tile_deep_unpack_decomposes(%x: tensor<1x1x2x4xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.unpack %x inner_dims_pos = [1, 0] inner_tiles = [2, 4] into %y : tensor<1x1x2x4xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: @an_untiled_dimension_is_kept
// CHECK:       linalg.transpose {{.*}} outs(%{{.+}} : tensor<3x2x4xf32>)
func.func @an_untiled_dimension_is_kept(%x: tensor<3x1x1x4x2xf32>, %y: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
  %r = linalg.unpack %x inner_dims_pos = [2, 1] inner_tiles = [4, 2] into %y : tensor<3x1x1x4x2xf32> -> tensor<3x2x4xf32>
  return %r : tensor<3x2x4xf32>
}
// CHECK-LABEL: @a_dynamic_unpack_decomposes
// CHECK:       tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, %arg1, 2]
// CHECK-NOT:   linalg.unpack
func.func @a_dynamic_unpack_decomposes(%x: tensor<1x1x?x2xf32>, %size: index, %y: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %r = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [%size, 2] into %y : tensor<1x1x?x2xf32> -> tensor<5x1xf32>
  return %r : tensor<5x1xf32>
}
// CHECK-LABEL: @several_tiles_stay
// CHECK-NEXT:  linalg.pack
func.func @several_tiles_stay(%x: tensor<4xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xf32> -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_pad_joins_the_pack
// CHECK-NEXT:  linalg.pack %arg0 padding_value(%arg1 : f32)
func.func @a_pad_joins_the_pack(%x: tensor<5xf32>, %v: f32, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<5xf32> to tensor<6xf32>
  %r = linalg.pack %padded inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<6xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: @a_slice_joins_the_unpack_unless_it_cuts_a_whole_tile
// CHECK:       linalg.unpack {{.*}} -> tensor<6xf32>
// CHECK:       linalg.unpack {{.*}} -> tensor<5xf32>
// CHECK-NEXT:  tensor.extract_slice %{{.+}}[0] [4]
func.func @a_slice_joins_the_unpack_unless_it_cuts_a_whole_tile(%x: tensor<3x2xf32>, %y: tensor<6xf32>) -> (tensor<5xf32>, tensor<4xf32>) {
  %all = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<3x2xf32> -> tensor<6xf32>
  %five = tensor.extract_slice %all[0] [5] [1] : tensor<6xf32> to tensor<5xf32>
  %four = tensor.extract_slice %all[0] [4] [1] : tensor<6xf32> to tensor<4xf32>
  return %five, %four : tensor<5xf32>, tensor<4xf32>
}
// CHECK-LABEL: @transposes_join_a_pack
// CHECK-NOT:   linalg.transpose
// CHECK:       linalg.pack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [2]
// CHECK-NEXT:  return
func.func @transposes_join_a_pack(%x: tensor<3x4xf32>, %t: tensor<4x3xf32>, %p: tensor<2x3x2xf32>, %y: tensor<3x2x2xf32>) -> tensor<3x2x2xf32> {
  %0 = linalg.transpose ins(%x : tensor<3x4xf32>) outs(%t : tensor<4x3xf32>) permutation = [1, 0]
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4x3xf32> -> tensor<2x3x2xf32>
  %2 = linalg.transpose ins(%1 : tensor<2x3x2xf32>) outs(%y : tensor<3x2x2xf32>) permutation = [1, 0, 2]
  return %2 : tensor<3x2x2xf32>
}
// CHECK-LABEL: @transposes_join_an_unpack
// CHECK-NOT:   linalg.transpose
// CHECK:       linalg.unpack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [2]
// CHECK-NEXT:  return
func.func @transposes_join_an_unpack(%x: tensor<3x2x2xf32>, %p: tensor<2x3x2xf32>, %t: tensor<4x3xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = linalg.transpose ins(%x : tensor<3x2x2xf32>) outs(%p : tensor<2x3x2xf32>) permutation = [1, 0, 2]
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x3x2xf32> -> tensor<4x3xf32>
  %2 = linalg.transpose ins(%1 : tensor<4x3xf32>) outs(%y : tensor<3x4xf32>) permutation = [1, 0]
  return %2 : tensor<3x4xf32>
}
// CHECK-LABEL: @inner_and_outer_dimensions_do_not_mix
// CHECK-NEXT:  linalg.pack
// CHECK-NEXT:  linalg.transpose
func.func @inner_and_outer_dimensions_do_not_mix(%x: tensor<6xf32>, %p: tensor<3x2xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<6xf32> -> tensor<3x2xf32>
  %1 = linalg.transpose ins(%0 : tensor<3x2xf32>) outs(%y : tensor<2x3xf32>) permutation = [1, 0]
  return %1 : tensor<2x3xf32>
}
// CHECK-LABEL: @packing_nothing_gives_the_destination
// CHECK:       %[[PADDED:.+]] = linalg.pack %{{.+}} padding_value
// CHECK-NEXT:  return %arg1, %[[PADDED]]
func.func @packing_nothing_gives_the_destination(%v: f32, %y: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %six = tensor.empty() : tensor<6xf32>
  %five = tensor.empty() : tensor<5xf32>
  %0 = linalg.pack %six inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<6xf32> -> tensor<3x2xf32>
  %1 = linalg.pack %five padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<5xf32> -> tensor<3x2xf32>
  return %0, %1 : tensor<3x2xf32>, tensor<3x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
    } : !op
    transform.yield
  }
}
