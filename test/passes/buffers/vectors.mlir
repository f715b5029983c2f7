// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s

!row = tensor<4xi32>
!lanes = vector<4xi32>

// CHECK: memref.global "private" @total : memref<4xi32> = dense<0>
ml_program.global private mutable @total(dense<0> : !row) : !row

// CHECK-LABEL: func.func @whole_write_needs_no_copy
// CHECK:         %[[NEW:.+]] = memref.alloc()
// CHECK-NEXT:    vector.transfer_write %{{.+}}, %[[NEW]]
func.func @whole_write_needs_no_copy(%t: !row, %v: !lanes) -> (!row, !row) {
  %c0 = arith.constant 0 : index
  %new = vector.transfer_write %v, %t[%c0] : !lanes, !row
  return %new, %t : !row, !row
}

// CHECK-LABEL: func.func @partial_write_keeps_the_rest
// CHECK:         memref.copy %{{.+}}, %[[NEW:.+]] :
// CHECK-NEXT:    vector.transfer_write %{{.+}}, %[[NEW]]
func.func @partial_write_keeps_the_rest(%t: !row, %v: vector<2xi32>) -> (!row, !row) {
  %c0 = arith.constant 0 : index
  %new = vector.transfer_write %v, %t[%c0] : vector<2xi32>, !row
  return %new, %t : !row, !row
}

// CHECK-LABEL: func.func @masked
// CHECK-SAME:    (%[[T:[^:]+]]: memref<4xi32>
// CHECK:         %[[V:.+]] = vector.mask %{{.+}} { vector.transfer_read %[[T]]
// CHECK-NEXT:    vector.mask %{{.+}} { vector.transfer_write %[[V]], %[[T]]{{.*}} } : vector<4xi1>{{$}}
// CHECK-NEXT:    return %[[T]]
func.func @masked(%t: !row, %on: vector<4xi1>, %pad: i32) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = vector.mask %on { vector.transfer_read %t[%c1], %pad : !row, !lanes } : vector<4xi1> -> !lanes
  %new = vector.mask %on { vector.transfer_write %v, %t[%c0] : !lanes, !row } : vector<4xi1> -> !row
  return %new : !row
}

// CHECK-LABEL: func.func @scattered
// CHECK-SAME:    (%[[T:[^:]+]]: memref<4xi32>
// CHECK:         vector.gather %[[T]]
// CHECK-NEXT:    vector.scatter %[[T]]
// CHECK-NEXT:    return %[[T]]
func.func @scattered(%t: !row, %on: vector<4xi1>, %else: !lanes) -> !row {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[1, 2, 3, 0]> : !lanes
  %to = arith.constant dense<[3, 2, 1, 0]> : !lanes
  %v = vector.gather %t[%c0] [%at], %on, %else : !row, !lanes, vector<4xi1>, !lanes into !lanes
  %new = vector.scatter %t[%c0] [%to], %on, %v : !row, !lanes, vector<4xi1>, !lanes -> !row
  return %new : !row
}

// CHECK-LABEL: func.func @global_is_read_where_it_is
// CHECK-NEXT:    %[[OLD:.+]] = memref.get_global @total
// CHECK-NEXT:    %[[SUM:.+]] = memref.alloc()
// CHECK-NEXT:    linalg.add ins(%[[OLD]], {{.*}} outs(%[[SUM]]
// CHECK-NEXT:    %[[HOME:.+]] = memref.get_global @total
// CHECK-NEXT:    memref.copy %[[SUM]], %[[HOME]]
func.func @global_is_read_where_it_is(%t: !row) {
  %old = ml_program.global_load @total : !row
  %sum = linalg.add ins(%old, %t : !row, !row) outs(%old : !row) -> !row
  ml_program.global_store @total = %sum : !row
  return
}
