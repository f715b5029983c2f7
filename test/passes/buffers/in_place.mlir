// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s

!row = tensor<4xi32>

// CHECK: memref.global "private" constant @__constant_4xi32 : memref<4xi32> = dense<[1, 2, 3, 4]>

// CHECK-LABEL: func.func @last_use_is_overwritten
// CHECK-SAME:    (%[[T:[^:]+]]: memref<4xi32>
// CHECK-NEXT:    memref.load %[[T]]
// CHECK-NEXT:    memref.store %{{.+}}, %[[T]]
// CHECK-NEXT:    return %[[T]]
func.func @last_use_is_overwritten(%t: !row, %x: i32, %i: index) -> (!row, i32) {
  %old = tensor.extract %t[%i] : !row
  %new = tensor.insert %x into %t[%i] : !row
  return %new, %old : !row, i32
}

// CHECK-LABEL: func.func @later_read_forces_a_copy
// CHECK-SAME:    (%[[T:[^:]+]]: memref<4xi32>
// CHECK-NEXT:    %[[NEW:.+]] = memref.alloc() {alignment = 64 : i64}
// CHECK-NEXT:    memref.copy %[[T]], %[[NEW]]
// CHECK-NEXT:    memref.store %{{.+}}, %[[NEW]]
// CHECK-NEXT:    memref.load %[[T]]
func.func @later_read_forces_a_copy(%t: !row, %x: i32, %i: index) -> (!row, i32) {
  %new = tensor.insert %x into %t[%i] : !row
  %old = tensor.extract %t[%i] : !row
  return %new, %old : !row, i32
}

// CHECK-LABEL: func.func @unread_init_needs_no_copy
// CHECK-NEXT:    %[[NEW:.+]] = memref.alloc()
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[NEW]]
func.func @unread_init_needs_no_copy(%t: !row, %x: i32) -> (!row, !row) {
  %new = linalg.fill ins(%x : i32) outs(%t : !row) -> !row
  return %new, %t : !row, !row
}

// CHECK-LABEL: func.func @constant_is_not_written
// CHECK-NEXT:    %[[K:.+]] = memref.get_global @__constant_4xi32
// CHECK-NEXT:    %[[NEW:.+]] = memref.alloc()
// CHECK-NEXT:    memref.copy %[[K]], %[[NEW]]
func.func @constant_is_not_written(%x: i32, %i: index) -> !row {
  %k = arith.constant dense<[1, 2, 3, 4]> : !row
  %new = tensor.insert %x into %k[%i] : !row
  return %new : !row
}

// CHECK-LABEL: func.func @argument_may_be_read_only
// CHECK-NOT:     bufferization.writable
// CHECK:         memref.copy
func.func @argument_may_be_read_only(%t: !row {bufferization.writable = false}, %x: i32, %i: index) -> !row {
  %new = tensor.insert %x into %t[%i] : !row
  return %new : !row
}

// CHECK-LABEL: func.func @elementwise_op_overwrites_its_input
// CHECK-NEXT:    linalg.add ins(%[[T:.+]], %[[T]] : {{.*}}) outs(%[[T]] :
func.func @elementwise_op_overwrites_its_input(%t: !row) -> !row {
  %sum = linalg.add ins(%t, %t : !row, !row) outs(%t : !row) -> !row
  return %sum : !row
}

// CHECK-LABEL: func.func @transpose_does_not
// CHECK-NEXT:    %[[NEW:.+]] = memref.alloc()
// CHECK-NEXT:    linalg.transpose {{.*}} outs(%[[NEW]] :
func.func @transpose_does_not(%t: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) permutation = [1, 0]
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @slice_is_updated_where_it_is
// CHECK-NEXT:    %[[PART:.+]] = memref.subview
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[PART]] :
// CHECK-NOT:     memref.alloc
// CHECK:         return
func.func @slice_is_updated_where_it_is(%t: !row, %x: i32) -> !row {
  %part = tensor.extract_slice %t[1] [2] [1] : !row to tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%part : tensor<2xi32>) -> tensor<2xi32>
  %new = tensor.insert_slice %filled into %t[1] [2] [1] : tensor<2xi32> into !row
  return %new : !row
}

// CHECK-LABEL: func.func @slice_that_moves_is_not
// CHECK:         %[[NEW:.+]] = memref.alloc() {{.*}} memref<2xi32>
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[NEW]] :
func.func @slice_that_moves_is_not(%t: !row, %x: i32) -> !row {
  %part = tensor.extract_slice %t[0] [2] [1] : !row to tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%part : tensor<2xi32>) -> tensor<2xi32>
  %new = tensor.insert_slice %filled into %t[2] [2] [1] : tensor<2xi32> into !row
  return %new : !row
}

// CHECK-LABEL: func.func @reshapes_are_views_unless_there_are_gaps
// CHECK-NEXT:    %[[SQUARE:.+]] = memref.expand_shape
// CHECK-NEXT:    %[[CORNER:.+]] = memref.subview %[[SQUARE]]
// CHECK-NEXT:    %[[PACKED:.+]] = memref.alloc()
// CHECK-NEXT:    memref.copy %[[CORNER]], %[[PACKED]]
// CHECK-NEXT:    memref.collapse_shape %[[PACKED]]
func.func @reshapes_are_views_unless_there_are_gaps(%t: tensor<9xi32>) -> !row {
  %square = tensor.expand_shape %t [[0, 1]] output_shape [3, 3] : tensor<9xi32> into tensor<3x3xi32>
  %corner = tensor.extract_slice %square[0, 0] [2, 2] [1, 1] : tensor<3x3xi32> to tensor<2x2xi32>
  %flat = tensor.collapse_shape %corner [[0, 1]] : tensor<2x2xi32> into !row
  return %flat : !row
}

// CHECK-LABEL: func.func @new_tensors_fill_new_buffers
// CHECK:         %[[PAIR:.+]] = memref.alloc() {{.*}} memref<2xi32>
// CHECK-COUNT-2: memref.store %{{.+}}, %[[PAIR]]
// CHECK:         %[[PADDED:.+]] = memref.alloc() {{.*}} memref<4xi32>
// CHECK-NEXT:    linalg.map outs(%[[PADDED]]
// CHECK:         memref.copy %[[PAIR]]
// CHECK:         memref.alloc() {{.*}} memref<6xi32>
// CHECK:         memref.copy %[[PADDED]]
// CHECK:         memref.copy %[[PAIR]]
func.func @new_tensors_fill_new_buffers(%x: i32, %y: i32) -> tensor<6xi32> {
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %padded = tensor.pad %pair low[1] high[1] {
  ^bb0(%i: index):
    %n = arith.index_cast %i : index to i32
    tensor.yield %n : i32
  } : tensor<2xi32> to !row
  %both = tensor.concat dim(0) %padded, %pair : (!row, tensor<2xi32>) -> tensor<6xi32>
  return %both : tensor<6xi32>
}

// CHECK-LABEL: func.func @loop_carries_one_buffer
// CHECK-NOT:     memref.alloc
// CHECK:         scf.for {{.*}} iter_args(%[[CARRIED:.+]] = %{{.+}}) -> (memref<4xi32>)
// CHECK-NEXT:      linalg.add {{.*}} outs(%[[CARRIED]] :
// CHECK-NEXT:      scf.yield %[[CARRIED]]
func.func @loop_carries_one_buffer(%t: !row, %u: !row, %n: index) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !row {
    %sum = linalg.add ins(%a, %u : !row, !row) outs(%a : !row) -> !row
    scf.yield %sum : !row
  }
  return %r : !row
}

// CHECK-LABEL: func.func @next_iteration_is_a_later_read
// CHECK:         scf.for
// CHECK-NEXT:      memref.alloc
func.func @next_iteration_is_a_later_read(%t: !row, %x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %twice = linalg.add ins(%t, %t : !row, !row) outs(%t : !row) -> !row
    %first = tensor.extract %twice[%c0] : !row
    scf.yield %first : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @arms_exclude_each_other
// CHECK-NOT:     memref.alloc
// CHECK:         return
func.func @arms_exclude_each_other(%t: !row, %x: i32, %i: index, %p: i1) -> !row {
  %r = scf.if %p -> !row {
    %new = tensor.insert %x into %t[%i] : !row
    scf.yield %new : !row
  } else {
    scf.yield %t : !row
  }
  return %r : !row
}

// CHECK-LABEL: func.func @so_do_branches
// CHECK-NOT:     memref.alloc
// CHECK:         return
// CHECK-NOT:     memref.alloc
// CHECK:         return
func.func @so_do_branches(%t: !row, %x: i32, %i: index, %p: i1) -> !row {
  cf.cond_br %p, ^changed, ^same
^changed:
  %new = tensor.insert %x into %t[%i] : !row
  return %new : !row
^same:
  return %t : !row
}

// CHECK-LABEL: func.func @threads_share_the_output_but_not_the_scratch
// CHECK:         scf.forall (%{{.+}}) in (4) {
// CHECK-NEXT:      memref.alloc() {{.*}} memref<1xi32>
func.func @threads_share_the_output_but_not_the_scratch(%t: !row, %scratch: tensor<1xi32>, %x: i32) -> !row {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> !row {
    %one = linalg.fill ins(%x : i32) outs(%scratch : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xi32> into !row
    }
  }
  return %r : !row
}

// CHECK-LABEL: func.func @only_a_callee_that_writes_needs_a_copy
// CHECK-SAME:    (%[[T:[^:]+]]: memref<4xi32>
// CHECK-NEXT:    call @later_read_forces_a_copy(%[[T]],
// CHECK-NEXT:    %[[NEW:.+]] = memref.alloc()
// CHECK-NEXT:    memref.copy %[[T]], %[[NEW]]
// CHECK-NEXT:    call @last_use_is_overwritten(%[[NEW]],
func.func @only_a_callee_that_writes_needs_a_copy(%t: !row, %x: i32, %i: index) -> (!row, !row, !row) {
  %a:2 = call @later_read_forces_a_copy(%t, %x, %i) : (!row, i32, index) -> (!row, i32)
  %b:2 = call @last_use_is_overwritten(%t, %x, %i) : (!row, i32, index) -> (!row, i32)
  return %a#0, %b#0, %t : !row, !row, !row
}

// CHECK-LABEL: module @inner
// CHECK-NEXT:    func.func @left_for_its_own_run(%{{.+}}: tensor<4xi32>
module @inner {
  func.func @left_for_its_own_run(%t: !row) -> !row {
    return %t : !row
  }
}
