// RUN: pyopt %s --split-input-file --transform-interpreter --canonicalize --cse --verify-semantics \
// RUN:   --verify-diagnostics --mlir-print-local-scope | FileCheck %s

!op = !transform.any_op
// CHECK-LABEL: func.func @inputs_and_inits
// CHECK-NOT: linalg.
// CHECK: scf.for
// CHECK: scf.for {{.+}} iter_args(%[[CARRIED:.+]] = 
// CHECK: linalg.exp {{.+}} -> tensor<3x8xf32>
// CHECK: %[[TILE:.+]] = tensor.extract_slice %[[CARRIED]]
// CHECK: linalg.fill {{.+}} outs(%[[TILE]]
// CHECK: linalg.matmul
func.func @inputs_and_inits(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %0:3 = transform.structured.fuse %op tile_sizes [3, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @fill_stays_outside_a_reduction_loop
// CHECK: %[[FILL:.+]] = linalg.fill
// CHECK: scf.for {{.+}} = %[[FILL]])
// CHECK: linalg.exp
// CHECK-NOT: linalg.fill
// CHECK: linalg.matmul
// DIFFERS: tiling/fused_init
func.func @fill_stays_outside_a_reduction_loop(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %0:3 = transform.structured.fuse %op tile_sizes [3, 0, 4] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @into_a_forall
// CHECK-NOT: linalg.
// CHECK: scf.forall
// CHECK: linalg.exp
// CHECK: linalg.fill
// CHECK: linalg.matmul
func.func @into_a_forall(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [3, 2] {use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @side_effects_stay_outside
// CHECK: linalg.map
// CHECK: scf.for
// CHECK-NOT: linalg.map
// CHECK: linalg.exp
// DIFFERS: tiling/fused_slice
func.func @side_effects_stay_outside(%x: tensor<8xf32>, %log: memref<f32>) -> tensor<8xf32> {
  %logged = linalg.map ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) (%in: f32, %out: f32) {
    %old = memref.atomic_rmw addf %in, %log[] : (f32, memref<f32>) -> f32
    linalg.yield %in : f32
  }
  %0 = linalg.exp ins(%logged : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @through_an_expansion
// CHECK: scf.for
// CHECK: linalg.abs {{.+}} -> tensor<4xf32>
// CHECK: tensor.expand_shape
func.func @through_an_expansion(%x: tensor<12xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %abs = linalg.abs ins(%x : tensor<12xf32>) outs(%x : tensor<12xf32>) -> tensor<12xf32>
  %view = tensor.expand_shape %abs [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %0 = linalg.exp ins(%view : tensor<3x4xf32>) outs(%y : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [1] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @column_is_not_contiguous
// CHECK: linalg.abs {{.+}} -> tensor<12xf32>
// CHECK: scf.for
func.func @column_is_not_contiguous(%x: tensor<12xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %abs = linalg.abs ins(%x : tensor<12xf32>) outs(%x : tensor<12xf32>) -> tensor<12xf32>
  %view = tensor.expand_shape %abs [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %0 = linalg.exp ins(%view : tensor<3x4xf32>) outs(%y : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [0, 1] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @through_a_collapse
// CHECK: scf.for
// CHECK: linalg.abs {{.+}} -> tensor<1x4xf32>
// CHECK: tensor.collapse_shape
func.func @through_a_collapse(%x: tensor<1x12xf32>, %y: tensor<12xf32>) -> tensor<12xf32> {
  %abs = linalg.abs ins(%x : tensor<1x12xf32>) outs(%x : tensor<1x12xf32>) -> tensor<1x12xf32>
  %view = tensor.collapse_shape %abs [[0, 1]] : tensor<1x12xf32> into tensor<12xf32>
  %0 = linalg.exp ins(%view : tensor<12xf32>) outs(%y : tensor<12xf32>) -> tensor<12xf32>
  return %0 : tensor<12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [4] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @range_is_not_a_box
// CHECK: linalg.abs {{.+}} -> tensor<3x4xf32>
// CHECK: scf.for
func.func @range_is_not_a_box(%x: tensor<3x4xf32>, %y: tensor<12xf32>) -> tensor<12xf32> {
  %abs = linalg.abs ins(%x : tensor<3x4xf32>) outs(%x : tensor<3x4xf32>) -> tensor<3x4xf32>
  %view = tensor.collapse_shape %abs [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  %0 = linalg.exp ins(%view : tensor<12xf32>) outs(%y : tensor<12xf32>) -> tensor<12xf32>
  return %0 : tensor<12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [3] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @through_a_strided_slice
// CHECK: scf.for
// CHECK: %[[SPAN:.+]] = linalg.abs {{.+}} -> tensor<4xf32>
// CHECK: tensor.extract_slice %[[SPAN]][0] [2] [3]
// DIFFERS: tiling/further_fusion
func.func @through_a_strided_slice(%x: tensor<12xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %abs = linalg.abs ins(%x : tensor<12xf32>) outs(%x : tensor<12xf32>) -> tensor<12xf32>
  %view = tensor.extract_slice %abs[1] [4] [3] : tensor<12xf32> to tensor<4xf32>
  %0 = linalg.exp ins(%view : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @chosen_producer_only
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK: linalg.exp {{.+}} -> tensor<3x8xf32>
func.func @chosen_producer_only(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    %producer = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @value_that_the_loop_starts_from
// CHECK-NOT: linalg.fill
// CHECK: scf.forall {{.+}} shared_outs(%{{.+}} = %arg2)
// CHECK: linalg.fill {{.+}} -> tensor<?x4xf32>
func.func @value_that_the_loop_starts_from(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %op num_threads [4] : (!op) -> (!op, !op)
    %producer = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @untileable_producer_is_copied
// CHECK: scf.for
// CHECK: linalg.fill
// DIFFERS: tiling/further_fusion
func.func @untileable_producer_is_copied(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    %producer = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    %zero = transform.structured.match ops{["arith.constant"]} filter_result_type = f32 in %root : (!op) -> !op
    %copies:2 = transform.structured.fuse_into_containing_op %zero into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @gaps_keep_the_starting_value
// CHECK: %[[SUM:.+]] = linalg.generic
// CHECK: scf.forall {{.+}} = %[[SUM]])
// CHECK: linalg.generic
// DIFFERS: tiling/fused_init
func.func @gaps_keep_the_starting_value(%x: tensor<8xi32>, %y: tensor<8xi32>) -> (tensor<8xi32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%y : tensor<8xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %in, %out : i32
    linalg.yield %added : i32
  } -> tensor<8xi32>
  %0 = scf.forall (%i) in (3) shared_outs(%shared = %sum) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %shared[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %shared[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0 : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @loop_yields_the_producer
// CHECK-NOT: linalg.generic
// CHECK: %[[LOOP:.+]]:2 = scf.forall
// CHECK: return %[[LOOP]]#0, %[[LOOP]]#1
func.func @loop_yields_the_producer(%x: tensor<8xi32>, %y: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%y : tensor<8xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %in, %out : i32
    linalg.yield %added : i32
  } -> tensor<8xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %x) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %sum[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %shared[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0, %sum : tensor<8xi32>, tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @loop_with_gaps_cannot_yield_it
// CHECK: %[[SUM:.+]] = linalg.generic
// CHECK: %[[LOOP:.+]] = scf.forall
// CHECK: linalg.generic
// CHECK: return %[[LOOP]], %[[SUM]]
// DIFFERS: tiling/fused_init
func.func @loop_with_gaps_cannot_yield_it(%x: tensor<8xi32>, %y: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%y : tensor<8xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %in, %out : i32
    linalg.yield %added : i32
  } -> tensor<8xi32>
  %0 = scf.forall (%i) in (3) shared_outs(%shared = %x) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %sum[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %shared[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0, %sum : tensor<8xi32>, tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
