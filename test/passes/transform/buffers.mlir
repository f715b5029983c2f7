// RUN: pyopt %s -transform-interpreter --split-input-file --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @computed_in_place
// CHECK-SAME:    (%[[T:[^:]+]]: memref<4xi32>
// CHECK-NOT:     memref.alloc
// CHECK:         linalg.copy
// CHECK-NEXT:    return %[[T]]
func.func @computed_in_place(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %new = tensor.insert_slice %filled into %t[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %new : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    transform.bufferization.eliminate_empty_tensors %root : !transform.any_op
    %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @destinations
// CHECK:         %[[EMPTY:.+]] = bufferization.alloc_tensor() : tensor<2xi32>
// CHECK:         tensor.insert %{{.+}} into %[[EMPTY]]
// CHECK:         %[[PADDED:.+]] = memref.alloc() : memref<4xi32, 3>
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[PADDED]] :
// CHECK:         %[[PART:.+]] = tensor.extract_slice
// CHECK-NEXT:    linalg.copy {{.*}} outs(%[[PART]] :
// CHECK:         memref.dealloc %[[PADDED]]
func.func @destinations(%t: tensor<8xi32>, %x: i32, %y: i32) -> tensor<8xi32> {
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %padded = tensor.pad %pair low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<4xi32>
  %new = tensor.insert_slice %padded into %t[1] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %new : tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pair = transform.structured.match ops{["tensor.from_elements"]} in %root : (!transform.any_op) -> !transform.any_op
    %inserts = transform.structured.rewrite_in_destination_passing_style %pair : (!transform.any_op) -> !transform.any_op
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.op<"tensor.empty">
    %alloc = transform.bufferization.empty_tensor_to_alloc_tensor %empty : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    %insertion = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    %copy = transform.structured.insert_slice_to_copy %insertion : (!transform.any_op) -> !transform.any_op
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %buffer, %made = transform.structured.bufferize_to_allocation %pad {memory_space = 3, emit_dealloc} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @unread_init_is_reused
// CHECK-SAME:    (%[[T:[^:]+]]: tensor<4xi32>
// CHECK:         %[[FILLED:.+]] = linalg.fill {{.*}} outs(%[[T]] :
// CHECK-NEXT:    linalg.generic {{.*}} outs(%[[FILLED]] :
#each = affine_map<(i) -> (i)>
func.func @unread_init_is_reused(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  %twice = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%filled : tensor<4xi32>) outs(%t : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %in : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %twice : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.structured.eliminate_empty_tensors %root : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @promoted
// CHECK:         %[[BYTES:.+]] = memref.alloca() : memref<8xi8>
// CHECK:         memref.view %[[BYTES]]
// CHECK:         memref.copy %{{.+}}, %[[NEAR:.+]] :
// CHECK-NEXT:    linalg.add ins(%[[NEAR]],
func.func @promoted(%m: memref<4xi32>, %other: memref<2xi32>, %out: memref<2xi32>) {
  %tile = memref.subview %m[0] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2]>>
  linalg.add ins(%tile, %other : memref<2xi32, strided<[2]>>, memref<2xi32>) outs(%out : memref<2xi32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %promoted = transform.structured.promote %add {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %plain = transform.structured.linalg_copy_to_memref %copy : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(64)
    } : !transform.any_op
    transform.yield
  }
}

// -----

!lanes = vector<2xi32>

// CHECK-LABEL: func.func @scratch_vanishes
// CHECK-SAME:    (%[[V:[^:]+]]: vector<2xi32>
// CHECK-NOT:     memref.
// CHECK:         return %[[V]]
func.func @scratch_vanishes(%v: !lanes, %w: !lanes, %pad: i32) -> !lanes {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<4xi32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : !lanes, memref<4xi32>
  vector.transfer_write %w, %m[%c2] {in_bounds = [true]} : !lanes, memref<4xi32>
  %back = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<4xi32>, !lanes
  return %back : !lanes
}

// CHECK-LABEL: func.func @only_the_unread_write_goes
// CHECK-SAME:    (%{{[^:]+}}: memref<4xi32>, %[[V:[^:]+]]: vector<2xi32>, %[[W:[^:]+]]: vector<2xi32>
// CHECK-NOT:     vector.transfer_write %[[V]]
// CHECK:         vector.transfer_write %[[W]]
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    vector.transfer_read
// CHECK-NEXT:    vector.transfer_write %[[V]]
func.func @only_the_unread_write_goes(%m: memref<4xi32>, %v: !lanes, %w: !lanes, %x: i32) -> !lanes {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : !lanes, memref<4xi32>
  vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : !lanes, memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  %back = vector.transfer_read %m[%c0], %x {in_bounds = [true]} : memref<4xi32>, !lanes
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : !lanes, memref<4xi32>
  return %back : !lanes
}

// CHECK-LABEL: func.func @a_later_write_in_the_loop_is_seen
// CHECK-SAME:    (%[[M:[^:]+]]: memref<4xi32>, %[[V:[^:]+]]: vector<2xi32>
// CHECK:         vector.transfer_write %[[V]]
// CHECK-NEXT:    vector.transfer_write %[[V]]
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      %[[OLD:.+]] = vector.transfer_read %[[M]]
// CHECK-NEXT:      arith.addi %[[OLD]], %[[V]]
func.func @a_later_write_in_the_loop_is_seen(%m: memref<4xi32>, %v: !lanes, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : !lanes, memref<4xi32>
  vector.transfer_write %v, %m[%c2] {in_bounds = [true]} : !lanes, memref<4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %changing = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<4xi32>, !lanes
    %steady = vector.transfer_read %m[%c2], %pad {in_bounds = [true]} : memref<4xi32>, !lanes
    %sum = arith.addi %changing, %steady : !lanes
    vector.transfer_write %sum, %m[%c0] {in_bounds = [true]} : !lanes, memref<4xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %f : (!transform.any_op) -> ()
    transform.yield
  }
}
