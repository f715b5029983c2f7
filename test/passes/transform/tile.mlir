// RUN: pyopt %s --split-input-file --transform-interpreter --canonicalize --cse --verify-semantics \
// RUN:   --verify-diagnostics --mlir-print-local-scope | FileCheck %s

!op = !transform.any_op
// CHECK-LABEL: func.func @interchanged_loops
// CHECK: scf.for %[[K:.+]] = %c0 to %c8 step %c2
// CHECK-NEXT: scf.for %[[I:.+]] = %c0 to %c6 step %c4
// CHECK-NEXT: %[[ROWS:.+]] = affine.min affine_map<(d0) -> (-d0 + 6, 4)>(%[[I]])
// CHECK-NEXT: tensor.extract_slice %{{.+}}[%[[I]], %[[K]]] [%[[ROWS]], 2]
// CHECK: linalg.matmul
func.func @interchanged_loops(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %0:3 = transform.structured.tile_using_for %op tile_sizes [4, 0, 2] interchange = [2, 1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @size_from_a_parameter
// CHECK: scf.for %{{.+}} = %c0 to %c6 step %c3
// CHECK: linalg.matmul {{.+}} -> tensor<3x4xf32>
func.func @size_from_a_parameter(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %size = transform.param.constant 3 -> !transform.param<i64>
    %0:2 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @forall_counts_tiles
// CHECK: scf.forall (%{{.+}}, %{{.+}}) in (2, 2)
// CHECK: linalg.matmul {{.+}} -> tensor<?x2xf32>
// CHECK: tensor.parallel_insert_slice
func.func @forall_counts_tiles(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_forall %op tile_sizes [4, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @reduction_gets_one_thread
// CHECK: scf.forall (%{{[^,]+}}) in (2)
// CHECK: linalg.matmul ins({{.+}} : tensor<3x8xf32>, tensor<8x4xf32>)
// DIFFERS: tiling/shared_reduction
func.func @reduction_gets_one_thread(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  // expected-warning @below {{tiling is not thread safe at axis #2}}
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_forall %op num_threads [2, 0, 4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @idle_thread_has_an_empty_window
// CHECK: scf.forall (%{{.+}}) in (4)
// CHECK-COUNT-2: affine.max
// CHECK: linalg.conv_1d_nwc_wcf
// DIFFERS: tiling/idle_thread
func.func @idle_thread_has_an_empty_window(%x: tensor<1x9x2xf32>, %w: tensor<1x2x2xf32>, %y: tensor<1x5x2xf32>) -> tensor<1x5x2xf32> {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%x, %w : tensor<1x9x2xf32>, tensor<1x2x2xf32>) outs(%y : tensor<1x5x2xf32>) -> tensor<1x5x2xf32>
  return %0 : tensor<1x5x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_forall %op num_threads [0, 4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @indices_are_shifted
// CHECK: scf.for %[[J:[a-z0-9]+]] = 
// CHECK: %[[LOCAL:.+]] = linalg.index 1
// CHECK-NEXT: affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%[[J]])[%[[LOCAL]]]
func.func @indices_are_shifted(%y: tensor<4x6xindex>) -> tensor<4x6xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%y : tensor<4x6xindex>) {
  ^bb0(%out: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  } -> tensor<4x6xindex>
  return %0 : tensor<4x6xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [0, 3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @interchange_renumbers_indices
// CHECK: indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>]
// CHECK: linalg.index 0
func.func @interchange_renumbers_indices(%y: tensor<4x6xindex>) -> tensor<4x6xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%y : tensor<4x6xindex>) {
  ^bb0(%out: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  } -> tensor<4x6xindex>
  return %0 : tensor<4x6xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %0 = transform.structured.interchange %op iterator_interchange = [1, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @generalized
// CHECK: linalg.generic
// CHECK: math.exp
func.func @generalized(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0 = transform.structured.generalize %op : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @tiles_of_whole_periods
// CHECK-SAME: (%[[X:[a-z0-9]+]]:
// CHECK: scf.for
// CHECK: ins(%[[X]] : tensor<3xi32>)
// DIFFERS: tiling/irregular_subscripts
func.func @tiles_of_whole_periods(%x: tensor<3xi32>, %y: tensor<6xi32>) -> tensor<6xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%y : tensor<6xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<6xi32>
  return %0 : tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @tiles_aligned_with_a_division
// CHECK: scf.for
// CHECK: ins(%{{.+}} : tensor<1xi32>) outs(%{{.+}} : tensor<2xi32>)
func.func @tiles_aligned_with_a_division(%x: tensor<3xi32>, %y: tensor<6xi32>) -> tensor<6xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%y : tensor<6xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<6xi32>
  return %0 : tensor<6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @pad
// CHECK: scf.for
// CHECK: scf.if
// CHECK: tensor.generate
// CHECK: else
// CHECK: tensor.extract_slice
// CHECK: tensor.pad
// DIFFERS: tiling/pad_constant_inside
func.func @pad(%x: tensor<3x5xf32>) -> tensor<9x5xf32> {
  %0 = tensor.pad %x low[4, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %seven = arith.constant 7.0 : f32
    tensor.yield %seven : f32
  } : tensor<3x5xf32> to tensor<9x5xf32>
  return %0 : tensor<9x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @softmax
// CHECK: scf.for
// CHECK: linalg.softmax {{.+}} -> tensor<2x6xf32>
func.func @softmax(%x: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.softmax dimension(1) ins(%x : tensor<4x6xf32>) outs(%x : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @pack
// CHECK: scf.forall
// CHECK: linalg.pack {{.+}} -> tensor<1x?x2x3xf32>
// DIFFERS: tiling/idle_thread
func.func @pack(%x: tensor<7x6xf32>, %y: tensor<2x4x2x3xf32>, %fill: f32) -> tensor<2x4x2x3xf32> {
  %0 = linalg.pack %x padding_value(%fill : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %y : tensor<7x6xf32> -> tensor<2x4x2x3xf32>
  return %0 : tensor<2x4x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_forall %op num_threads [2, 3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @unpack_whole_inner_tiles
// CHECK: scf.for
// CHECK-NOT: tensor.empty
// CHECK: linalg.unpack {{.+}} : tensor<1x4xf32> -> tensor<?xf32>
func.func @unpack_whole_inner_tiles(%x: tensor<3x4xf32>, %y: tensor<11xf32>) -> tensor<11xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<3x4xf32> -> tensor<11xf32>
  return %0 : tensor<11xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @unpack_across_inner_tiles
// CHECK: scf.forall
// CHECK: tensor.empty
// CHECK: %[[WIDE:.+]] = linalg.unpack
// CHECK: tensor.extract_slice %[[WIDE]]
// DIFFERS: tiling/idle_thread
func.func @unpack_across_inner_tiles(%x: tensor<3x4xf32>, %y: tensor<11xf32>) -> tensor<11xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<3x4xf32> -> tensor<11xf32>
  return %0 : tensor<11xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_forall %op num_threads [5] : (!op) -> (!op, !op)
    transform.yield
  }
}
