// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | FileCheck %s

#id = affine_map<(i) -> (i)>
#traits = {indexing_maps = [#id, affine_map<(i) -> ()>], iterator_types = ["reduction"], doc = "sum"}

// CHECK-LABEL: func.func @generic
// CHECK-NEXT:    linalg.generic {doc = "sum", indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]}
// CHECK-SAME:      ins(%{{.+}} : memref<?xindex>) outs(%{{.+}} : memref<index>) attrs = {tag} {
// CHECK-NEXT:    ^bb0(%in: index, %out: index):
// CHECK-NEXT:      %[[I:.+]] = linalg.index 0 : index
// CHECK-NEXT:      linalg.yield %[[I]] {last} : index
func.func @generic(%x: memref<?xindex>, %total: memref<index>) {
  linalg.generic #traits ins(%x : memref<?xindex>) outs(%total : memref<index>) attrs = {tag} {
  ^bb0(%a: index, %b: index):
    %i = linalg.index 0 : index
    linalg.yield %i {last} : index
  }
  return
}

// CHECK-LABEL: func.func @maps_show_unless_default
// CHECK-NEXT:    linalg.matmul {cast = #linalg.type_fn<cast_signed>} ins(
// CHECK-NEXT:    linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
// CHECK-NEXT:    linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
#a = affine_map<(m, n, k) -> (m, k)>
#b = affine_map<(m, n, k) -> (k, n)>
#c = affine_map<(m, n, k) -> (m, n)>
!m = memref<4x4xf32>
func.func @maps_show_unless_default(%x: !m, %y: !m) {
  linalg.matmul indexing_maps = [#a, #b, #c] ins(%x, %x : !m, !m) outs(%y : !m) {cast = #linalg.type_fn<cast_signed>}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, #b, #c] ins(%x, %x : !m, !m) outs(%y : !m)
  linalg.contract indexing_maps = [#a, #b, #c] ins(%x, %x : !m, !m) outs(%y : !m)
  linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%x, %x : !m, !m) outs(%y : !m)
  linalg.elementwise kind=#linalg.elementwise_kind<exp>
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>] ins(%x : !m) outs(%y : !m)
  return
}

// CHECK-LABEL: func.func @only_given_steps_show
// CHECK-NEXT:    linalg.pooling_nwc_max {strides = dense<2> : vector<1xi64>} ins({{.+}}) -> tensor<1x3x2xf32>
func.func @only_given_steps_show(%x: tensor<1x6x2xf32>, %window: tensor<2xf32>, %y: tensor<1x3x2xf32>) {
  %r = linalg.pooling_nwc_max {strides = dense<2> : vector<1xi64>}
      ins(%x, %window : tensor<1x6x2xf32>, tensor<2xf32>) outs(%y : tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  return
}

// CHECK-LABEL: func.func @one_op_bodies_are_short
// CHECK-NEXT:    %mapped = linalg.map { arith.subf } ins(
// CHECK-NEXT:    %reduced = linalg.reduce { arith.addf {fastmath = #arith.fastmath<nnan>} } ins({{.+}}) dimensions = [0]
!v = tensor<3xf32>
func.func @one_op_bodies_are_short(%x: !v, %s: tensor<f32>) {
  %m = linalg.map ins(%x, %x : !v, !v) outs(%x : !v) (%a: f32, %b: f32, %o: f32) {
    %d = arith.subf %a, %b : f32
    linalg.yield %d : f32
  }
  %r = linalg.reduce { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%x : !v) outs(%s : tensor<f32>) dimensions = [0]
  return
}

// CHECK-LABEL: func.func @other_bodies_are_long
// CHECK-NEXT:    %mapped = linalg.map ins(
// CHECK-NEXT:      (%[[A:.+]]: f32, %init: f32) {
// CHECK-NEXT:        arith.negf
// CHECK-NEXT:        linalg.yield %[[A]] : f32
// CHECK:         %reduced = linalg.reduce ins(
// CHECK-NEXT:      (%in: f32, %init: f32) {
// CHECK-NEXT:        arith.subf %in, %init
func.func @other_bodies_are_long(%x: !v, %s: tensor<f32>) {
  %m = linalg.map ins(%x : !v) outs(%x : !v) (%a: f32, %o: f32) {
    %unused = arith.negf %a : f32
    linalg.yield %a : f32
  }
  %r = linalg.reduce ins(%x : !v) outs(%s : tensor<f32>) dimensions = [0] (%a: f32, %o: f32) {
    %swapped = arith.subf %a, %o : f32
    linalg.yield %swapped : f32
  }
  return
}

// CHECK-LABEL: func.func @rearranging
// CHECK-NEXT:    %broadcasted = linalg.broadcast ins({{.+}}) dimensions = [0] {tag}
// CHECK-NEXT:    %transposed = linalg.transpose ins(%broadcasted : {{.+}}) permutation = [1, 0]
// CHECK-NEXT:    linalg.softmax dimension(1) ins(%transposed : {{.+}}) -> tensor<3x2xf32>
func.func @rearranging(%x: !v, %wide: tensor<2x3xf32>, %tall: tensor<3x2xf32>) {
  %b = linalg.broadcast ins(%x : !v) outs(%wide : tensor<2x3xf32>) dimensions = [0] {tag}
  %t = linalg.transpose ins(%b : tensor<2x3xf32>) outs(%tall : tensor<3x2xf32>) permutation = [1, 0]
  %s = linalg.softmax dimension(1) ins(%t : tensor<3x2xf32>) outs(%tall : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// CHECK-LABEL: func.func @packing
// CHECK-NEXT:    %pack = linalg.pack %{{.+}} padding_value(%{{.+}} : i8) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %{{.+}}] into
// CHECK-NEXT:    %unpack = linalg.unpack %pack inner_dims_pos = [1, 0] inner_tiles = [4, %{{.+}}] into %{{.+}} {tag} : tensor<?x2x4x?xi8> -> tensor<?x?xi8>
func.func @packing(%x: tensor<?x?xi8>, %tiles: tensor<?x2x4x?xi8>, %pad: i8, %n: index) {
  %p = linalg.pack %x padding_value(%pad : i8) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [4, %n] into %tiles : tensor<?x?xi8> -> tensor<?x2x4x?xi8>
  %u = linalg.unpack %p inner_dims_pos = [1, 0] inner_tiles = [4, %n] into %x {tag} : tensor<?x2x4x?xi8> -> tensor<?x?xi8>
  return
}

// CHECK-LABEL: func.func @winograd
// CHECK-NEXT:    linalg.winograd_filter_transform fmr(F_2_3) ins({{.+}}) -> tensor<4x4x7x9xf32>
// CHECK-NEXT:    linalg.winograd_input_transform fmr(F_2_3) ins({{.+}}) -> tensor<4x4x2x3x1x7xf32>
// CHECK-NEXT:    linalg.winograd_output_transform fmr(F_2_3) ins({{.+}}) -> tensor<1x4x6x7xf32>
!tiles = tensor<4x4x2x3x1x7xf32>
func.func @winograd(%f: tensor<9x3x3x7xf32>, %g: tensor<4x4x7x9xf32>, %x: tensor<1x6x8x7xf32>, %t: !tiles, %y: tensor<1x4x6x7xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<9x3x3x7xf32>) outs(%g : tensor<4x4x7x9xf32>) -> tensor<4x4x7x9xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<1x6x8x7xf32>) outs(%t : !tiles) -> !tiles
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : !tiles) outs(%y : tensor<1x4x6x7xf32>) -> tensor<1x4x6x7xf32>
  return
}
