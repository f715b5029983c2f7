// RUN: pyopt %s -linalg-fuse-elementwise-ops --verify-semantics | FileCheck %s

#id = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
#each = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
#flat = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}

// The producer's loop counter becomes the consumer's other one.
// CHECK-LABEL: func.func @through_a_transpose
// CHECK:         %[[BLANK:.+]] = tensor.empty()
// CHECK:         linalg.generic {{.*}} ins(%arg0 : tensor<2x3xindex>) outs(%[[BLANK]] : tensor<3x2xindex>)
// CHECK:           %[[J:.+]] = linalg.index 1
// CHECK:           %[[SUM:.+]] = arith.addi %{{.+}}, %[[J]]
// CHECK:           arith.muli %[[SUM]], %[[SUM]]
// CHECK-NOT:     linalg.generic
func.func @through_a_transpose(%x: tensor<2x3xindex>, %y: tensor<3x2xindex>) -> tensor<3x2xindex> {
  %p = linalg.generic #each ins(%x : tensor<2x3xindex>) outs(%x : tensor<2x3xindex>) {
  ^bb0(%v: index, %out: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %v, %i : index
    linalg.yield %sum : index
  } -> tensor<2x3xindex>
  %r = linalg.generic {indexing_maps = [#swap, #id], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<2x3xindex>) outs(%y : tensor<3x2xindex>) {
  ^bb0(%v: index, %out: index):
    %square = arith.muli %v, %v : index
    linalg.yield %square : index
  } -> tensor<3x2xindex>
  return %r : tensor<3x2xindex>
}

// CHECK-LABEL: func.func @through_a_reshape
// CHECK:         %[[R:.+]] = linalg.generic {{.*}} ins(%arg0 : tensor<2x3xf32>)
// CHECK:           math.exp
// CHECK:           arith.negf
// CHECK:         tensor.collapse_shape %[[R]]
func.func @through_a_reshape(%x: tensor<2x3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %p = linalg.generic #each ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %p [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = linalg.generic #flat ins(%flat : tensor<6xf32>) outs(%y : tensor<6xf32>) {
  ^bb0(%v: f32, %out: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @split_loop_counter
// CHECK:         linalg.generic {{.*}} outs(%{{.+}} : tensor<2x3xindex>)
// CHECK-DAG:       linalg.index 0
// CHECK-DAG:       linalg.index 1
// CHECK:           affine.apply
// CHECK-NOT:     tensor.expand_shape
func.func @split_loop_counter() -> tensor<2x3xindex> {
  %blank = tensor.empty() : tensor<6xindex>
  %iota = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%blank : tensor<6xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<6xindex>
  %r = tensor.expand_shape %iota [[0, 1]] output_shape [2, 3] : tensor<6xindex> into tensor<2x3xindex>
  return %r : tensor<2x3xindex>
}

// CHECK-LABEL: func.func @fills_and_splats_become_scalars
// CHECK-SAME:    (%[[S:.+]]: f32,
// CHECK:         %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
// CHECK-NOT:     linalg.fill
// CHECK:           arith.subf %[[S]], %[[TWO]]
func.func @fills_and_splats_become_scalars(%s: f32, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %twos = arith.constant dense<2.0> : tensor<2x3xf32>
  %filled = linalg.fill ins(%s : f32) outs(%y : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%filled, %twos : tensor<2x3xf32>, tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %d = arith.subf %a, %b : f32
    linalg.yield %d : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @constant_is_transposed
// CHECK-NEXT:    arith.constant dense<{{.}}[1, 4], [2, 5], [3, 6]]>
func.func @constant_is_transposed(%y: tensor<3x2xi16>) -> tensor<3x2xi16> {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %r = linalg.transpose ins(%x : tensor<2x3xi16>) outs(%y : tensor<3x2xi16>) permutation = [1, 0]
  return %r : tensor<3x2xi16>
}

// CHECK-LABEL: func.func @reshapes_pass_a_pad_and_each_other
// CHECK:         tensor.expand_shape %arg0
// CHECK:         tensor.pad
// CHECK:         tensor.collapse_shape
func.func @reshapes_pass_a_pad_and_each_other(%x: tensor<2x3x4x5xf32>, %s: f32) -> tensor<6x2x2x6xf32> {
  %joined = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x4x5xf32> into tensor<6x4x5xf32>
  %padded = tensor.pad %joined low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %s : f32
  } : tensor<6x4x5xf32> to tensor<6x4x6xf32>
  %r = tensor.expand_shape %padded [[0], [1, 2], [3]] output_shape [6, 2, 2, 6] : tensor<6x4x6xf32> into tensor<6x2x2x6xf32>
  return %r : tensor<6x2x2x6xf32>
}

// CHECK-LABEL: func.func @side_effects_run_once
// CHECK:         memref.atomic_rmw
// CHECK-NOT:     memref.atomic_rmw
// CHECK:         linalg.generic
// CHECK-NOT:     memref.atomic_rmw
// DIFFERS: linalg/partly_written_init
func.func @side_effects_run_once(%x: tensor<4xi32>, %total: memref<i32>) -> tensor<4xi32> {
  %p = linalg.generic #flat ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32):
    %old = memref.atomic_rmw addi %v, %total[] : (i32, memref<i32>) -> i32
    linalg.yield %old : i32
  } -> tensor<4xi32>
  %r = linalg.generic #flat ins(%p : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32):
    %square = arith.muli %v, %v : i32
    linalg.yield %square : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// Only the diagonal is written, so the rest of the init matters.
// CHECK-LABEL: func.func @partly_written_init_stays
// CHECK:         outs(%arg1 : tensor<3x3xf32>)
// DIFFERS: linalg/partly_written_init
func.func @partly_written_init_stays(%x: tensor<3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xf32>) outs(%y : tensor<3x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// Fused, the window would be `x[i]`, which says that %x has four elements.
// CHECK-LABEL: func.func @one_column_of_a_window
// CHECK-COUNT-2: linalg.generic
// DIFFERS: linalg/fused_sizes
func.func @one_column_of_a_window(%x: tensor<6xi32>, %grid: tensor<4x3xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<6xi32>) outs(%grid : tensor<4x3xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<4x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%p : tensor<4x3xi32>) outs(%y : tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @init_shows_if_a_loop_never_runs
// CHECK:         outs(%arg1 : tensor<4xi32>)
// DIFFERS: linalg/fused_sizes
func.func @init_shows_if_a_loop_never_runs(%x: tensor<4x?xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %last = linalg.generic {indexing_maps = [#id, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x?xi32>) outs(%y : tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %last : tensor<4xi32>
}

// CHECK-LABEL: func.func @result_less_static_than_the_collapse
// CHECK:         %[[SUM:.+]] = linalg.generic {{.*}} ins(%arg0 : tensor<2x3xi32>)
// CHECK:         %[[FLAT:.+]] = tensor.collapse_shape %[[SUM]] {{.*}} into tensor<6xi32>
// CHECK:         tensor.cast %[[FLAT]] : tensor<6xi32> to tensor<?xi32>
func.func @result_less_static_than_the_collapse(%x: tensor<2x3xi32>, %y: tensor<?xi32>) -> tensor<?xi32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %r = linalg.generic #flat ins(%flat : tensor<6xi32>) outs(%y : tensor<?xi32>) {
  ^bb0(%v: i32, %out: i32):
    %sum = arith.addi %v, %out : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: func.func @pad_more_static_than_its_source
// CHECK:         %[[KNOWN:.+]] = tensor.cast %arg0 : tensor<?x4xi32> to tensor<6x4xi32>
// CHECK:         %[[SPLIT:.+]] = tensor.expand_shape %[[KNOWN]]
// CHECK:         tensor.pad %[[SPLIT]] low[0, 0, 1] high[0, 0, 1]
// DIFFERS: linalg/fused_sizes
func.func @pad_more_static_than_its_source(%x: tensor<?x4xi32>, %v: i32) -> tensor<2x3x6xi32> {
  %p = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<?x4xi32> to tensor<6x6xi32>
  %r = tensor.expand_shape %p [[0, 1], [2]] output_shape [2, 3, 6] : tensor<6x6xi32> into tensor<2x3x6xi32>
  return %r : tensor<2x3x6xi32>
}

// CHECK-LABEL: func.func @guarded_expansion_stays
// CHECK-NOT:     tensor.expand_shape
// CHECK:         scf.if
// CHECK-NEXT:      tensor.expand_shape
// DIFFERS: linalg/fused_sizes
func.func @guarded_expansion_stays(%x: tensor<?xi32>, %other: tensor<?x3xi32>) -> tensor<?x3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %twice = linalg.generic #flat ins(%x : tensor<?xi32>) outs(%x : tensor<?xi32>) {
  ^bb0(%v: i32, %out: i32):
    %sum = arith.addi %v, %out : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  %size = tensor.dim %x, %c0 : tensor<?xi32>
  %fits = arith.cmpi eq, %size, %c6 : index
  %r = scf.if %fits -> tensor<?x3xi32> {
    %rows = tensor.expand_shape %twice [[0, 1]] output_shape [%c2, 3] : tensor<?xi32> into tensor<?x3xi32>
    scf.yield %rows : tensor<?x3xi32>
  } else {
    scf.yield %other : tensor<?x3xi32>
  }
  return %r : tensor<?x3xi32>
}
