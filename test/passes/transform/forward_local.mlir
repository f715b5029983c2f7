// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s

func.func private @takes(memref<2xi32>)

// CHECK-LABEL: @a_print_cannot_change_a_local_buffer
// CHECK-SAME:    (%[[V:.+]]: vector<2xi32>,
// CHECK-NOT:     memref.alloc
// CHECK:         return %[[V]]
func.func @a_print_cannot_change_a_local_buffer(%v: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  vector.print %x : i32
  %read = vector.transfer_read %m[%c0], %x {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
  return %read : vector<2xi32>
}

// CHECK-LABEL: @a_call_that_is_given_it_can
// CHECK:         %[[READ:.+]] = vector.transfer_read
// CHECK-NEXT:    return %[[READ]]
func.func @a_call_that_is_given_it_can(%v: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  func.call @takes(%m) : (memref<2xi32>) -> ()
  %read = vector.transfer_read %m[%c0], %x {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
  return %read : vector<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %op : (!transform.any_op) -> ()
    transform.yield
  }
}
