// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s

!op = !transform.any_op

// CHECK-LABEL: @stretched_rows
// CHECK:         %[[X:.+]] = vector.extract %arg0[1, 0]
// CHECK-NEXT:    vector.broadcast %[[X]] : i32 to vector<3xi32>
func.func @stretched_rows(%v: vector<2x1xi32>) -> vector<2x3xi32> attributes {unroll} {
  %r = vector.broadcast %v : vector<2x1xi32> to vector<2x3xi32>
  return %r : vector<2x3xi32>
}

// CHECK-LABEL: @runs_of_the_common_divisor
// CHECK-COUNT-6: vector.insert_strided_slice {{.+}} : vector<2xi32> into vector<6xi32>
func.func @runs_of_the_common_divisor(%v: vector<3x4xi32>) -> vector<2x6xi32> attributes {unroll} {
  %r = vector.shape_cast %v : vector<3x4xi32> to vector<2x6xi32>
  return %r : vector<2x6xi32>
}

// CHECK-LABEL: @scalable_runs
// CHECK:         vector.scalable.insert %{{.+}}[0]
// CHECK:         vector.scalable.insert %{{.+}}[2]
func.func @scalable_runs(%v: vector<2x[2]xi32>) -> vector<[4]xi32> attributes {unroll} {
  %r = vector.shape_cast %v : vector<2x[2]xi32> to vector<[4]xi32>
  return %r : vector<[4]xi32>
}

// CHECK-LABEL: @untransposed_rows_move_whole
// CHECK:         %[[ROW:.+]] = vector.extract %arg0[0, 1] : vector<3xi32>
// CHECK-NEXT:    vector.insert %[[ROW]], %{{.+}} [1, 0]
func.func @untransposed_rows_move_whole(%v: vector<2x2x3xi32>) -> vector<2x2x3xi32> attributes {unroll} {
  %r = vector.transpose %v, [1, 0, 2] : vector<2x2x3xi32> to vector<2x2x3xi32>
  return %r : vector<2x2x3xi32>
}

// CHECK-LABEL: @mask_by_rows
// CHECK:         %[[ROW:.+]] = vector.create_mask %arg1 : vector<3xi1>
// CHECK-COUNT-2: arith.select %{{.+}}, %[[ROW]]
func.func @mask_by_rows(%m: index, %n: index) -> vector<2x3xi1> attributes {unroll} {
  %r = vector.create_mask %m, %n : vector<2x3xi1>
  return %r : vector<2x3xi1>
}

// CHECK-LABEL: @elements_by_rows
// CHECK-COUNT-2: vector.to_elements %{{.+}} : vector<2xi32>
// CHECK-COUNT-2: vector.from_elements {{.+}} : vector<2xi32>
func.func @elements_by_rows(%v: vector<2x2xi32>) -> vector<2x2xi32> attributes {unroll} {
  %e:4 = vector.to_elements %v : vector<2x2xi32>
  %r = vector.from_elements %e#3, %e#0, %e#1, %e#2 : vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// CHECK-LABEL: @one_shuffle
// CHECK:         vector.shuffle %{{.+}} [0, 3, 1, 4, 2, 5]
func.func @one_shuffle(%v: vector<2x3xi32>) -> vector<3x2xi32> attributes {shuffle} {
  %r = vector.transpose %v, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %r : vector<3x2xi32>
}

// CHECK-LABEL: @networks_of_shuffles
// CHECK-COUNT-64: vector.shuffle {{.+}} : vector<16xi8>, vector<16xi8>
// CHECK-COUNT-12: vector.shuffle {{.+}} : vector<8xf32>, vector<8xf32>
func.func @networks_of_shuffles(%v: vector<16x16xi8>, %w: vector<4x8xf32>) -> (vector<16x16xi8>, vector<8x4xf32>) attributes {shuffle} {
  %r = vector.transpose %v, [1, 0] : vector<16x16xi8> to vector<16x16xi8>
  %s = vector.transpose %w, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  return %r, %s : vector<16x16xi8>, vector<8x4xf32>
}

// CHECK-LABEL: @broadcast_sinks
// CHECK:         %[[SUM:.+]] = arith.addi %arg0, %{{.+}} : i32
// CHECK-NEXT:    vector.broadcast %[[SUM]]
func.func @broadcast_sinks(%x: i32) -> vector<4xi32> attributes {sink} {
  %one = arith.constant dense<1> : vector<4xi32>
  %v = vector.broadcast %x : i32 to vector<4xi32>
  %r = arith.addi %v, %one : vector<4xi32>
  return %r : vector<4xi32>
}

// CHECK-LABEL: @only_the_lane_in_use_is_loaded
// CHECK:         %[[X:.+]] = memref.load
// CHECK-NEXT:    memref.store %[[X]]
func.func @only_the_lane_in_use_is_loaded(%m: memref<8xi32>, %i: index) attributes {sink} {
  %v = vector.load %m[%i] : memref<8xi32>, vector<4xi32>
  %x = vector.extract %v[2] : i32 from vector<4xi32>
  %w = vector.broadcast %x : i32 to vector<1xi32>
  vector.store %w, %m[%i] : memref<8xi32>, vector<1xi32>
  return
}

// CHECK-LABEL: @leading_ones_go
// CHECK:         %[[R:.+]] = arith.muli {{.+}} : vector<2x1xi32>
// CHECK-NEXT:    vector.broadcast %[[R]]
func.func @leading_ones_go(%v: vector<1x2x1xi32>) -> vector<1x2x1xi32> attributes {leading} {
  %r = arith.muli %v, %v : vector<1x2x1xi32>
  return %r : vector<1x2x1xi32>
}

// CHECK-LABEL: @loop_carries_no_ones
// CHECK:         scf.for {{.+}} -> (vector<2xi32>)
// CHECK-NEXT:      arith.muli {{.+}} : vector<2xi32>
func.func @loop_carries_no_ones(%v: vector<1x2x1xi32>) -> vector<1x2x1xi32> attributes {squeeze} {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c1 to %c3 step %c1 iter_args(%x = %v) -> vector<1x2x1xi32> {
    %y = arith.muli %x, %x : vector<1x2x1xi32>
    scf.yield %y : vector<1x2x1xi32>
  }
  return %r : vector<1x2x1xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %unroll = transform.structured.match attributes {unroll} in %root : (!op) -> !op
    transform.apply_patterns to %unroll {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.vector.lower_transpose
      transform.apply_patterns.vector.lower_masks
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
    } : !op
    %shuffle = transform.structured.match attributes {shuffle} in %root : (!op) -> !op
    transform.apply_patterns to %shuffle {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_16x16 avx2_lowering_strategy = true
    } : !op
    %sink = transform.structured.match attributes {sink} in %root : (!op) -> !op
    transform.apply_patterns to %sink {
      transform.apply_patterns.vector.sink_ops
      transform.apply_patterns.vector.sink_mem_ops
    } : !op
    %leading = transform.structured.match attributes {leading} in %root : (!op) -> !op
    transform.apply_patterns to %leading {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !op
    %squeeze = transform.structured.match attributes {squeeze} in %root : (!op) -> !op
    transform.apply_patterns to %squeeze {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !op
    transform.yield
  }
}
