// RUN: pyopt %s --split-input-file --syntax=22 --mlir-print-local-scope | FileCheck %s --check-prefix=NEW
// DIFFERS: syntax/old_releases
// RUN: pyopt %s --split-input-file | FileCheck %s --check-prefix=OLD

// NEW-LABEL: func.func @init_becomes_outs
// NEW-NEXT:    linalg.matvec ins({{.*}}) outs(%{{.*}} : tensor<2xf32>)
// NEW-NEXT:    linalg.fill ins(%{{.*}} : f32) outs(%{{.*}} : memref<2xf32>)
// OLD-LABEL: func @init_becomes_outs
// OLD-NEXT:    linalg.matvec ins({{.*}}) init(%{{.*}} : tensor<2xf32>) -> tensor<2xf32>
// OLD-NEXT:    linalg.fill(%{{.*}}, %{{.*}}) : memref<2xf32>, f32
func @init_becomes_outs(%a: tensor<2x2xf32>, %v: tensor<2xf32>, %m: memref<2xf32>, %x: f32) {
  %r = linalg.matvec ins(%a, %v : tensor<2x2xf32>, tensor<2xf32>) init(%v : tensor<2xf32>) -> tensor<2xf32>
  linalg.fill(%m, %x) : memref<2xf32>, f32
  return
}

// NEW-LABEL: func.func @result_gets_an_init_and_counters_become_ops
// NEW:         %[[SIZE:.+]] = tensor.dim
// NEW-NEXT:    %[[EMPTY:.+]] = tensor.empty(%[[SIZE]]) : tensor<?xindex>
// NEW-NEXT:    linalg.generic {{.*}} outs(%[[EMPTY]] :
// NEW-NEXT:    ^bb0(%{{.*}}: f32, %{{.*}}: index):
// NEW-NEXT:      linalg.index 0
// OLD-LABEL: func @result_gets_an_init_and_counters_become_ops
// OLD-NEXT:    linalg.indexed_generic {{.*}} ins(%{{.*}} : tensor<?xf32>) {
// OLD-NEXT:    ^bb0(%[[I:[a-z0-9]+]]: index, %{{[a-z0-9]+}}: f32):
// OLD-NEXT:      linalg.yield %[[I]]
#each = affine_map<(i) -> (i)>
func @result_gets_an_init_and_counters_become_ops(%t: tensor<?xf32>) -> tensor<?xindex> {
  %r = linalg.indexed_generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%t : tensor<?xf32>) {
  ^bb0(%i: index, %x: f32):
    linalg.yield %i : index
  } -> tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----

// NEW-LABEL: func.func @convolutions
// NEW-NEXT:    linalg.conv_1d_nwc_wcf
// NEW-NEXT:    linalg.generic {doc = "linalg.conv_1d_input_ncw_filter_wcf"
// NEW-SAME:      (d0, d4, d2 * 2 + d3)
// NEW:         linalg.generic {doc = "linalg.conv"
// OLD-LABEL: func @convolutions
// OLD-NEXT:    linalg.conv_1d_input_nwc_filter_wcf {dilations
// OLD-NEXT:    linalg.conv_1d_input_ncw_filter_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2>
// OLD-NEXT:    linalg.conv(%{{.*}}) {strides = [3]}
!cube = type memref<?x?x?xf32>
func @convolutions(%in: !cube, %k: !cube, %out: !cube) {
  linalg.conv_1d_input_nwc_filter_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
    ins(%in, %k : !cube, !cube) outs(%out : !cube)
  linalg.conv_1d_input_ncw_filter_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%in, %k : !cube, !cube) outs(%out : !cube)
  linalg.conv(%k, %in, %out) {strides = [3]} : !cube, !cube, !cube
  return
}

// NEW-LABEL: func.func @permuting_copy
// NEW-NEXT:    linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>]
func @permuting_copy(%a: memref<2x3xf32>, %b: memref<3x2xf32>) {
  linalg.copy(%a, %b) {inputPermutation = affine_map<(i, j) -> (j, i)>} : memref<2x3xf32>, memref<3x2xf32>
  return
}

// OLD-LABEL: func @implied_body_needs_no_old_spelling
// OLD-NEXT:    linalg.pooling_nhwc_max
func @implied_body_needs_no_old_spelling(%m: memref<?x?x?x?xf32>, %window: memref<2x2xf32>) {
  linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%m, %window : memref<?x?x?x?xf32>, memref<2x2xf32>) outs(%m : memref<?x?x?x?xf32>)
  return
}

// -----

// A name in `doc` is not enough: this one subtracts.
// OLD-LABEL: func @changed_op_stays_generic
// OLD-NEXT:    linalg.generic
func @changed_op_stays_generic(%m: memref<2x2xf32>) {
  linalg.generic {doc = "linalg.matmul_column_major", iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(n, m, k) -> (k, m)>, affine_map<(n, m, k) -> (n, k)>, affine_map<(n, m, k) -> (n, m)>]}
      ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %product = mulf %a, %b : f32
    %rest = subf %c, %product : f32
    linalg.yield %rest : f32
  }
  return
}

// -----

// NEW-LABEL: func.func @same_name_had_another_meaning
// NEW-NEXT:    linalg.conv_2d_ngchw_gfchw
// NEW-NEXT:    linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
// OLD-LABEL: func.func @same_name_had_another_meaning
// OLD-NEXT:    linalg.conv_2d_ngchw_fgchw
// OLD-NEXT:    linalg.matmul_unsigned
!five = memref<?x?x?x?x?xf32>
func.func @same_name_had_another_meaning(%m: !five, %a: memref<2x2xi8>, %c: memref<2x2xi32>) {
  linalg.conv_2d_ngchw_fgchw ins(%m, %m : !five, !five) outs(%m : !five)
  linalg.matmul_unsigned ins(%a, %a : memref<2x2xi8>, memref<2x2xi8>) outs(%c : memref<2x2xi32>)
  return
}

// -----

// NEW-LABEL: func.func @recent_removals
// NEW-NEXT:    linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
// NEW-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<mul>
// NEW-NEXT:    linalg.generic {doc = "linalg.elemwise_binary"
// NEW:           arith.addf
// NEW:         linalg.pack
// NEW-NEXT:    linalg.map
// NEW-NEXT:      (%in: f32, %init: f32)
// OLD-LABEL: func.func @recent_removals
// OLD-NEXT:    linalg.matmul_transpose_a ins
// OLD-NEXT:    linalg.elemwise_binary {fun = #linalg.binary_fn<mul>}
// OLD-NEXT:    linalg.elemwise_binary ins
// OLD-NEXT:    tensor.pack
// OLD-NEXT:    linalg.map
// OLD-NEXT:      (%in: f32)
!square = tensor<2x2xf32>
func.func @recent_removals(%t: !square, %x: f32, %tiles: tensor<1x2x2xf32>) {
  %0 = linalg.matmul_transpose_a ins(%t, %t : !square, !square) outs(%t : !square) -> !square
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%t, %t : !square, !square) outs(%t : !square) -> !square
  %2 = linalg.elemwise_binary ins(%t, %x : !square, f32) outs(%t : !square) -> !square
  %3 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %tiles : !square -> tensor<1x2x2xf32>
  %4 = linalg.map ins(%t : !square) outs(%t : !square) (%in: f32) {
    linalg.yield %in : f32
  }
  return
}

// -----

// NEW-LABEL: func.func @conversions_become_explicit
// NEW:         linalg.generic {doc = "linalg.fill"
// NEW:           arith.fptosi
// NEW:         %[[BUFFER:.+]] = bufferization.to_buffer
// NEW-NEXT:    linalg.copy ins(%[[BUFFER]] :
// OLD-LABEL: func.func @conversions_become_explicit
// OLD:         linalg.fill ins(%{{.*}} : f32) outs(%{{.*}} : tensor<2xi32>)
func.func @conversions_become_explicit(%x: f32, %m: memref<2xi32>) {
  %empty = linalg.init_tensor [2] : tensor<2xi32>
  %full = linalg.fill ins(%x : f32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  linalg.copy ins(%full : tensor<2xi32>) outs(%m : memref<2xi32>)
  return
}
