// RUN: pyopt %s -affine-scalrep --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @forwarded_buffer_goes
// CHECK-NEXT:    affine.for %[[I:.+]] = 0 to 3 {
// CHECK-NEXT:      affine.store %[[I]], %arg0[%[[I]]]
// CHECK-NEXT:    }
func.func @forwarded_buffer_goes(%a: memref<3xindex>) {
  %t = memref.alloc() : memref<4xindex>
  affine.for %i = 0 to 3 {
    affine.store %i, %t[%i + 1] : memref<4xindex>
    %x = affine.load %t[%i + 1] : memref<4xindex>
    affine.store %x, %a[%i] : memref<3xindex>
  }
  memref.dealloc %t : memref<4xindex>
  return
}

// CHECK-LABEL: func.func @repeated_load_and_overwritten_store_go
// CHECK-NEXT:    %[[X:.+]] = affine.load
// CHECK-NEXT:    affine.store %[[X]], %{{.+}}[1]
// CHECK-NEXT:    return
func.func @repeated_load_and_overwritten_store_go(%a: memref<2xi32>) {
  %x = affine.load %a[0] : memref<2xi32>
  affine.store %x, %a[1] : memref<2xi32>
  %y = affine.load %a[0] : memref<2xi32>
  affine.store %y, %a[1] : memref<2xi32>
  return
}

// CHECK-LABEL: func.func @earlier_iteration_may_have_stored
// CHECK:         affine.for
// CHECK-NEXT:      affine.load
func.func @earlier_iteration_may_have_stored(%a: memref<4xi32>, %x: i32) {
  affine.store %x, %a[1] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %y = affine.load %a[1] : memref<4xi32>
    %z = arith.addi %y, %y : i32
    affine.store %z, %a[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @vectors_are_forwarded_whole
// CHECK-SAME:    %[[V:arg[0-9]+]]: vector<4xi32>
// CHECK:         %[[PART:.+]] = affine.vector_load {{.*}} vector<2xi32>
// CHECK-NEXT:    return %[[V]], %[[PART]]
func.func @vectors_are_forwarded_whole(%a: memref<4xi32>, %v: vector<4xi32>) -> (vector<4xi32>, vector<2xi32>) {
  affine.vector_store %v, %a[0] : memref<4xi32>, vector<4xi32>
  %0 = affine.vector_load %a[0] : memref<4xi32>, vector<4xi32>
  %1 = affine.vector_load %a[0] : memref<4xi32>, vector<2xi32>
  return %0, %1 : vector<4xi32>, vector<2xi32>
}
