// RUN: pyopt %s -affine-loop-tile=tile-size=4 --mlir-print-local-scope --verify-semantics | FileCheck %s
// RUN: pyopt %s -affine-loop-tile="tile-sizes=2,3 separate" --mlir-print-local-scope --verify-semantics | FileCheck %s --check-prefix=SEPARATE
// RUN: pyopt %s -affine-loop-tile=cache-size=1 | FileCheck %s --check-prefix=CACHE
// RUN: not pyopt %s -affine-loop-tile=tile-sizes=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: tile sizes must be positive

// CHECK-LABEL: func.func @only_ragged_loops_need_a_minimum
// CHECK-NEXT:    affine.for %[[I:.+]] = 0 to 8 step 4 {
// CHECK-NEXT:      affine.for %[[J:.+]] = 0 to 7 step 4 {
// CHECK-NEXT:        affine.for {{.+}} to affine_map<(d0) -> (d0 + 4)>(%[[I]]) {
// CHECK-NEXT:          affine.for {{.+}} to min affine_map<(d0) -> (d0 + 4, 7)>(%[[J]]) {
// SEPARATE:      affine.for %[[J:.+]] = 0 to 7 step 3 {
// SEPARATE-NEXT:   affine.if affine_set<(d0) : (-d0 + 4 >= 0)>(%[[J]]) {
// SEPARATE-NOT:      to min
// SEPARATE:        } else {
// SEPARATE:          to min
func.func @only_ragged_loops_need_a_minimum(%a: memref<9x8xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%i, %j] : memref<9x8xi32>
      affine.store %x, %a[%i + 1, %j + 1] : memref<9x8xi32>
    }
  }
  return
}

// 4 KiB are four times the cache.
// CACHE-LABEL: func.func @sizes_follow_the_footprint
// CACHE-NEXT:    affine.for %{{.+}} = 0 to 8 step 2 {
// CACHE-NEXT:      affine.for %{{.+}} = 0 to 8 step 2 {
func.func @sizes_follow_the_footprint(%a: memref<8x128xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[%i, %j * 16] : memref<8x128xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @triangles_and_carried_values_stay
// CHECK-NOT:     step
func.func @triangles_and_carried_values_stay(%a: memref<4x4xi32>, %x: i32) -> i32 {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %a[%i, %j] : memref<4x4xi32>
    }
  }
  %0 = affine.for %i = 0 to 8 iter_args(%y = %x) -> i32 {
    %1 = arith.addi %y, %x : i32
    affine.yield %1 : i32
  }
  return %0 : i32
}

// CHECK-LABEL:   func.func @equal_calls_have_no_order
// CHECK-COUNT-2:   affine.for %{{.+}} = 0 to 8 step 4
func.func @equal_calls_have_no_order(%count: memref<i32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      func.call @double(%count) : (memref<i32>) -> ()
    }
  }
  return
}

func.func private @double(%count: memref<i32>) {
  %0 = memref.load %count[] : memref<i32>
  %1 = arith.addi %0, %0 : i32
  memref.store %1, %count[] : memref<i32>
  return
}

// CHECK-LABEL: func.func @backwards_in_a_loop_further_in
// CHECK-NOT:     step
func.func @backwards_in_a_loop_further_in(%a: memref<9xi32>, %x: i32) {
  affine.for %t = 0 to 8 {
    affine.store %x, %a[0] : memref<9xi32>
    affine.for %i = 1 to 5 {
      %y = affine.load %a[%i * 2] : memref<9xi32>
      affine.store %y, %a[%i] : memref<9xi32>
    }
  }
  return
}
