// RUN: pyopt %s -affine-loop-invariant-code-motion --verify-semantics --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY <%t

// CHECK-LABEL: func.func @loads_and_stores_leave_every_loop
// CHECK-NEXT:    affine.load
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    affine.store
// CHECK:         affine.for
func.func @loads_and_stores_leave_every_loop(%a: memref<4xi32>, %b: memref<i32>, %c: memref<2x2xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %x = affine.load %a[1] : memref<4xi32>
      %y = arith.addi %x, %x : i32
      affine.store %y, %b[] : memref<i32>
      affine.store %y, %c[%i, %j] : memref<2x2xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @load_of_what_the_loop_stores
// CHECK-NEXT:    affine.for
// WHY:         declined {{.*}} the affine.load at {{.+}} and the affine.store at {{.+}} may touch the same buffer
func.func @load_of_what_the_loop_stores(%a: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %a[1] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %a[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @the_loop_around_shows_that_it_runs
// CHECK:         affine.for
// CHECK-NEXT:      affine.store
// CHECK-NEXT:      affine.for
func.func @the_loop_around_shows_that_it_runs(%x: index, %a: memref<8xindex>, %b: memref<8x8xindex>) {
  %c8 = arith.constant 8 : index
  %n = arith.remsi %x, %c8 : index
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %i, %a[%i] : memref<8xindex>
      affine.store %j, %b[%i, %j] : memref<8x8xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @store_to_a_new_buffer_overwrites_nothing
// CHECK:         affine.store
// CHECK-NEXT:    affine.for
func.func @store_to_a_new_buffer_overwrites_nothing(%x: index) -> memref<2xindex> {
  %c8 = arith.constant 8 : index
  %n = arith.remsi %x, %c8 : index
  %a = memref.alloc() : memref<2xindex>
  affine.for %i = 0 to %n {
    affine.store %x, %a[1] : memref<2xindex>
  }
  return %a : memref<2xindex>
}

// CHECK-LABEL:   func.func @store_to_a_filled_or_short_buffer_stays
// CHECK:           affine.for
// CHECK-COUNT-2:     affine.store
// DIFFERS: loops/hoist_from_empty_loop
func.func @store_to_a_filled_or_short_buffer_stays(%x: index) -> memref<2xindex> {
  %c8 = arith.constant 8 : index
  %n = arith.remui %x, %c8 : index
  %filled = memref.alloc() : memref<2xindex>
  %short = memref.alloca(%n) : memref<?xindex>
  affine.store %c8, %filled[1] : memref<2xindex>
  affine.for %i = 0 to %n {
    affine.store %x, %filled[1] : memref<2xindex>
    affine.store %x, %short[0] : memref<?xindex>
  }
  return %filled : memref<2xindex>
}
