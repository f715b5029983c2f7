// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @accumulator_and_invariant_read
// CHECK-COUNT-2: vector.transfer_read
// CHECK-NEXT:    %[[SUM:.+]] = scf.for
// CHECK-NEXT:      arith.addi
// CHECK:         vector.transfer_write %[[SUM]]
func.func @accumulator_and_invariant_read(%m: memref<8xi32>, %other: memref<8xi32>, %p: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %p : memref<8xi32>, vector<2xi32>
    %step = vector.transfer_read %other[%c0], %p : memref<8xi32>, vector<2xi32>
    %w = arith.addi %v, %step : vector<2xi32>
    vector.transfer_write %w, %m[%c0] : vector<2xi32>, memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @a_disjoint_read_stays
// CHECK:         vector.transfer_read
// CHECK-NEXT:    scf.for {{.*}} iter_args
// CHECK:           vector.transfer_read
func.func @a_disjoint_read_stays(%m: memref<8xi32>, %other: memref<8xi32>, %p: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %p : memref<8xi32>, vector<2xi32>
    %i32 = arith.index_cast %i : index to i32
    %step = vector.transfer_read %m[%c3], %i32 : memref<8xi32>, vector<2xi32>
    %w = arith.addi %v, %step : vector<2xi32>
    vector.transfer_write %w, %m[%c0] : vector<2xi32>, memref<8xi32>
  }
  return
}

// Tiles at constant distances leave one by one, and then so does a read that they held back.
// CHECK-LABEL: func.func @tiles_of_an_unrolled_loop
// CHECK:         scf.for
// CHECK-COUNT-3:   vector.transfer_read
// CHECK-NEXT:      %[[SUMS:.+]]:2 = scf.for
// CHECK-NOT:         vector.transfer
// CHECK:             scf.yield
// CHECK:           vector.transfer_write %[[SUMS]]#1
// CHECK-NEXT:      vector.transfer_write %[[SUMS]]#0
func.func @tiles_of_an_unrolled_loop(%m: memref<9xi32>, %p: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %a = %c0 to %c3 step %c1 {
    scf.for %i = %c0 to %c3 step %c1 {
      %b = affine.apply affine_map<(a) -> (a + 2)>(%a)
      %c = affine.apply affine_map<(a) -> (a + 4)>(%a)
      %step = vector.transfer_read %m[%b], %p : memref<9xi32>, vector<2xi32>
      %x = vector.transfer_read %m[%c], %p : memref<9xi32>, vector<2xi32>
      %y = vector.transfer_read %m[%a], %p : memref<9xi32>, vector<2xi32>
      %v = arith.addi %x, %x : vector<2xi32>
      %w = arith.addi %y, %y : vector<2xi32>
      vector.print %step : vector<2xi32>
      vector.transfer_write %v, %m[%c] : vector<2xi32>, memref<9xi32>
      vector.transfer_write %w, %m[%a] : vector<2xi32>, memref<9xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @an_overlapping_read_keeps_all
// CHECK-NOT:     vector.transfer_read
// CHECK:         scf.for
func.func @an_overlapping_read_keeps_all(%m: memref<8xi32>, %other: memref<8xi32>, %p: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %p : memref<8xi32>, vector<2xi32>
    %step = vector.transfer_read %m[%c1], %p : memref<8xi32>, vector<2xi32>
    %w = arith.addi %v, %step : vector<2xi32>
    vector.transfer_write %w, %m[%c0] : vector<2xi32>, memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @a_loop_that_may_not_run
// CHECK:         scf.for
// CHECK-NEXT:      vector.transfer_read
func.func @a_loop_that_may_not_run(%m: memref<2xi32>, %p: i32, %is_run: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = arith.index_castui %is_run : i1 to index
  scf.for %i = %c0 to %n step %c1 {
    %v = vector.transfer_read %m[%c0], %p : memref<2xi32>, vector<2xi32>
    %w = arith.addi %v, %v : vector<2xi32>
    vector.transfer_write %w, %m[%c0] : vector<2xi32>, memref<2xi32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.hoist_redundant_vector_transfers %f {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @only_the_named_loop
// CHECK:         tensor.extract_slice
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      arith.addi
func.func @only_the_named_loop(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<4xi32> {
    %part = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %new = arith.addi %part, %part : tensor<2xi32>
    %whole = tensor.insert_slice %new into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %whole : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %op : !transform.any_op
    transform.yield
  }
}
