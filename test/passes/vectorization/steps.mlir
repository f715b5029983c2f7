// RUN: pyopt %s -split-input-file -transform-interpreter --verify-diagnostics --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @scalable_tiles
// CHECK:         %[[VSCALE:.+]] = vector.vscale
// CHECK:         arith.muli %{{.+}}, %[[VSCALE]]
// CHECK:         scf.for
// CHECK:           math.absf %{{.+}} : vector<[2]xf32>
// CHECK:       transform.structured.vectorize %{{.+}} vector_sizes {{\[\[2\]\]}}
func.func @scalable_tiles(%x: tensor<7xf32>) -> tensor<7xf32> {
  %r = linalg.abs ins(%x : tensor<7xf32>) outs(%x : tensor<7xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [[2]] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %tile vector_sizes [[2]] : !transform.any_op
    transform.yield
  }
}

// -----

// Lanes beyond the source may spill where they spoil nothing, and are else masked off.
// CHECK-LABEL: func.func @insertions
// CHECK:         vector.transfer_read
// CHECK:         vector.create_mask %c6{{[_0-9]*}}, %c3{{[_0-9]*}} : vector<8x1xi1>
// CHECK:         vector.transfer_read
// CHECK:         vector.create_mask %c5{{[_0-9]*}}, %c1{{[_0-9]*}} : vector<8x1xi1>
// DIFFERS: vectorization/insertion_box
func.func @insertions(%x: tensor<5x1xi32>, %y: tensor<6x3xi32>, %p: i32) -> (tensor<6x3xi32>, tensor<6x3xi32>) {
  %filled = linalg.fill ins(%p : i32) outs(%y : tensor<6x3xi32>) -> tensor<6x3xi32>
  %r = tensor.insert_slice %x into %filled[0, 2] [5, 1] [1, 1] : tensor<5x1xi32> into tensor<6x3xi32>
  %s = tensor.insert_slice %x into %filled[1, 2] [5, 1] [1, 1] : tensor<5x1xi32> into tensor<6x3xi32>
  return %r, %s : tensor<6x3xi32>, tensor<6x3xi32>
}

// CHECK-LABEL: func.func @pad_of_nothing
// CHECK:         vector.create_mask %c2{{[_0-9]*}}, %c0{{[_0-9]*}} : vector<8x1xi1>
func.func @pad_of_nothing(%x: tensor<2x0xi32>, %p: i32) -> tensor<2x1xi32> {
  %r = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : i32
  } : tensor<2x0xi32> to tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["tensor.insert_slice", "tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops vector_sizes [8, 1] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @a_promise_needs_no_mask
// CHECK-NOT:     vector.mask
// CHECK:         vector.transfer_write {{.*}} {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
func.func @a_promise_needs_no_mask(%whole: tensor<4xf32>) -> tensor<?xf32> {
  %x = tensor.cast %whole : tensor<4xf32> to tensor<?xf32>
  %r = linalg.abs ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    %n = transform.param.constant 4 : i64 -> !transform.param<i64>
    transform.structured.vectorize %op vector_sizes [%n] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @a_pack_is_a_reshape_and_a_transpose
// CHECK:         vector.create_mask {{.*}} : vector<8x2xi1>
// CHECK:         vector.shape_cast %{{.+}} : vector<8x2xf32> to vector<4x2x2xf32>
// CHECK:         vector.transpose %{{.+}}, [0, 2, 1]
func.func @a_pack_is_a_reshape_and_a_transpose(%x: tensor<5x2xf32>, %out: tensor<3x2x2xf32>) -> tensor<3x2x2xf32> {
  %p = arith.constant 1.0 : f32
  %r = linalg.pack %x padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<5x2xf32> -> tensor<3x2x2xf32>
  return %r : tensor<3x2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4, 2, 2] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @children_become_one_contraction
// CHECK-NOT:     tensor.pad
// CHECK:         %[[X:.+]] = vector.transfer_read {{.*}} : tensor<3xf32>, vector<4xf32>
// CHECK-NOT:     arith.extf
// CHECK:         vector.contract {{.*}} : vector<2x4xf16>, vector<4xf16> into vector<2xf32>
// CHECK-NOT:     memref.copy
// CHECK:         return
func.func @children_become_one_contraction(%x: tensor<3xf32>, %p: f32, %a: tensor<2x4xf16>, %b: tensor<4xf16>, %c: tensor<2xf32>, %from: memref<2xi8>, %to: memref<2xi8>) -> (tensor<4xf32>, tensor<2xf32>) {
  %pad = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<3xf32> to tensor<4xf32>
  %abs = linalg.abs ins(%pad : tensor<4xf32>) outs(%pad : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.matvec ins(%a, %b : tensor<2x4xf16>, tensor<4xf16>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  memref.copy %from, %to : memref<2xi8> to memref<2xi8>
  return %abs, %r : tensor<4xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @flat_depthwise
// CHECK:         vector.fma {{.*}} : vector<1x6xf32>
func.func @flat_depthwise(%x: tensor<1x4x2xf32>, %k: tensor<2x2xf32>, %out: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %r = linalg.depthwise_conv_1d_nwc_wc ins(%x, %k : tensor<1x4x2xf32>, tensor<2x2xf32>) outs(%out : tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  return %r : tensor<1x3x2xf32>
}

// CHECK-LABEL: func.func @staged_tiles_are_skipped
// CHECK-SAME:    (%[[IN:.+]]: memref<3xf32>, %[[OUT:.+]]: memref<3xf32>,
// CHECK-NOT:     memref.alloc
// CHECK:         vector.transfer_read %[[IN]]
// CHECK:         vector.transfer_write %{{.+}}, %[[OUT]]
func.func @staged_tiles_are_skipped(%in: memref<3xf32>, %out: memref<3xf32>, %p: f32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %tile = memref.alloc() : memref<4xf32>
  %part = memref.subview %tile[0] [%c3] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
  memref.copy %in, %part : memref<3xf32> to memref<?xf32, strided<[1]>>
  %v = vector.transfer_read %tile[%c0], %p : memref<4xf32>, vector<4xf32>
  %w = arith.negf %v : vector<4xf32>
  %other = memref.alloc() : memref<4xf32>
  %used = memref.subview %other[0] [%c3] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
  vector.transfer_write %w, %other[%c0] : vector<4xf32>, memref<4xf32>
  memref.copy %used, %out : memref<?xf32, strided<[1]>> to memref<3xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.vectorize_children_and_apply_patterns %f {vectorize_padding, fold_type_extensions_into_contract, flatten_1d_depthwise_conv} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @users_of_a_pad
// CHECK-SAME:    (%[[X:.+]]: tensor<3xf32>, %[[P:.+]]: f32, %[[V:.+]]: vector<4xf32>, %[[Y:.+]]: tensor<6xf32>)
// CHECK-NOT:     tensor.pad
// CHECK:         vector.transfer_write %[[V]], %[[X]]
// CHECK:         %[[READ:.+]] = vector.transfer_read %[[X]][%{{.+}}], %[[P]]
// CHECK:         vector.transfer_write %[[READ]], %[[Y]]
func.func @users_of_a_pad(%x: tensor<3xf32>, %p: f32, %v: vector<4xf32>, %y: tensor<6xf32>) -> (tensor<3xf32>, tensor<6xf32>) {
  %c0 = arith.constant 0 : index
  %pad = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<3xf32> to tensor<4xf32>
  %written = vector.transfer_write %v, %pad[%c0] : vector<4xf32>, tensor<4xf32>
  %trimmed = tensor.extract_slice %written[0] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %placed = tensor.insert_slice %pad into %y[1] [4] [1] : tensor<4xf32> into tensor<6xf32>
  return %trimmed, %placed : tensor<3xf32>, tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.linalg.pad_vectorization } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @transfers_go_past_slices
// CHECK-SAME:    (%[[X:.+]]: tensor<4x4xf32>,
// CHECK-NOT:     _slice
// CHECK:         vector.transfer_read %[[X]]
// CHECK-NOT:     _slice
// CHECK:         vector.transfer_write %{{.+}}, %[[X]]{{.*}} : vector<2xf32>, tensor<4x4xf32>
// CHECK-NEXT:    return
func.func @transfers_go_past_slices(%x: tensor<4x4xf32>, %tile: tensor<2xf32>, %p: f32) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  %row = tensor.extract_slice %x[1, 2] [1, 2] [1, 1] : tensor<4x4xf32> to tensor<2xf32>
  %v = vector.transfer_read %row[%c0], %p : tensor<2xf32>, vector<2xf32>
  %w = arith.negf %v : vector<2xf32>
  %column = vector.transfer_write %w, %tile[%c0] : vector<2xf32>, tensor<2xf32>
  %r = tensor.insert_slice %column into %x[2, 0] [2, 1] [1, 1] : tensor<2xf32> into tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.tensor.fold_tensor_subset_ops } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @too_small(%x: tensor<7xf32>) -> tensor<7xf32> {
  // expected-error @below {{Attempted to vectorize, but failed: a vector size is smaller}}
  %r = linalg.abs ins(%x : tensor<7xf32>) outs(%x : tensor<7xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @below {{Unsupported Op, cannot vectorize}}
func.func @unsupported() {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
