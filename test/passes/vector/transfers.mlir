// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s

!op = !transform.any_op

// CHECK-LABEL: @map_becomes_ops
// CHECK:         vector.load {{.+}} vector<3x2xi32>
// CHECK-NEXT:    vector.broadcast {{.+}} to vector<4x3x2xi32>
// CHECK-NEXT:    vector.transpose %{{.+}}, [2, 0, 1]
func.func @map_becomes_ops(%m: memref<3x2xi32>, %pad: i32) -> vector<2x4x3xi32> attributes {load} {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<3x2xi32>, vector<2x4x3xi32>
  return %r : vector<2x4x3xi32>
}

// CHECK-LABEL: @bounds_become_a_mask
// CHECK:         arith.subi %{{.+}}, %arg1
// CHECK:         %[[WITHIN:.+]] = arith.cmpi sgt
// CHECK-NEXT:    vector.maskedstore %arg0[%arg1], %[[WITHIN]], %arg2
func.func @bounds_become_a_mask(%m: memref<?xi32>, %i: index, %v: vector<4xi32>) attributes {load} {
  vector.transfer_write %v, %m[%i] : vector<4xi32>, memref<?xi32>
  return
}

// CHECK-LABEL: @ones_leave_the_buffer
// CHECK:         memref.subview {{.+}} to memref<3x2xi32>
// CHECK-NEXT:    vector.transfer_read {{.+}} vector<3x2xi32>
func.func @ones_leave_the_buffer(%m: memref<3x1x2xi32>, %pad: i32) -> vector<3x1x2xi32> attributes {views} {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0, %c0, %c0], %pad : memref<3x1x2xi32>, vector<3x1x2xi32>
  return %r : vector<3x1x2xi32>
}

// CHECK-LABEL: @last_ones_go_at_any_index
// CHECK:         vector.transfer_write %{{.+}}[%arg1] : vector<4xi32>, memref<8xi32
func.func @last_ones_go_at_any_index(%m: memref<8x1xi32>, %i: index, %v: vector<4x1xi32>) attributes {views} {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%i, %c0] : vector<4x1xi32>, memref<8x1xi32>
  return
}

// CHECK-LABEL: @fast_path_and_slow_path
// CHECK:         %[[AT:.+]]:2 = scf.if
// CHECK:         } else {
// CHECK-NEXT:      vector.transfer_read %arg0[%arg1], %arg2 :
// CHECK:         vector.transfer_read %[[AT]]#0[%[[AT]]#1], %arg2 {in_bounds = [true]}
func.func @fast_path_and_slow_path(%m: memref<?xi32>, %i: index, %pad: i32) -> vector<4xi32> attributes {split} {
  %r = vector.transfer_read %m[%i], %pad : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// CHECK-LABEL: @equal_indices_share_a_result
// CHECK:         vector.transfer_write %arg2, %[[AT:.+]]#0[%[[AT]]#2, %[[AT]]#2]
func.func @equal_indices_share_a_result(%m: memref<?x?xi32>, %i: index, %v: vector<2x2xi32>) attributes {split} {
  vector.transfer_write %v, %m[%i, %i] : vector<2x2xi32>, memref<?x?xi32>
  return
}

// CHECK-LABEL: @promised_to_fit
// CHECK:         in_bounds = [true]
func.func @promised_to_fit(%m: memref<8xi32>, %i: index, %v: vector<4xi32>) attributes {force} {
  %c3 = arith.constant 3 : index
  %low = arith.andi %i, %c3 : index
  vector.transfer_write %v, %m[%low] : vector<4xi32>, memref<8xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %load = transform.structured.match attributes {load} in %root : (!op) -> !op
    transform.apply_patterns to %load {
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.materialize_masks
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !op
    %views = transform.structured.match attributes {views} in %root : (!op) -> !op
    transform.apply_patterns to %views {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !op
    %split = transform.structured.match attributes {split} in %root : (!op) -> !op
    transform.apply_patterns to %split {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !op
    %force = transform.structured.match attributes {force} in %root : (!op) -> !op
    transform.apply_patterns to %force {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"
    } : !op
    transform.yield
  }
}
