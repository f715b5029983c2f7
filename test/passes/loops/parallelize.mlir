// RUN: pyopt %s -affine-parallelize --verify-semantics | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: pyopt %s -affine-parallelize="max-nested=1 parallel-reductions" --verify-semantics | FileCheck %s --check-prefixes=CHECK,ONE

// CHECK-LABEL: func.func @each_iteration_has_its_own_buffer
// CHECK-NEXT:    affine.parallel (%{{.+}}) = (0) to (4) step (2)
// ALL-NEXT:        affine.parallel
// ONE-NEXT:        affine.for
func.func @each_iteration_has_its_own_buffer(%a: memref<4x3xindex>) {
  affine.for %i = 0 to 4 step 2 {
    affine.for %j = 0 to 3 {
      %own = memref.alloca() : memref<index>
      affine.store %j, %own[] : memref<index>
      %x = affine.load %own[] : memref<index>
      affine.store %x, %a[%i, %j] : memref<4x3xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @init_joins_afterwards
// CHECK-SAME:    %[[INIT:arg[0-9]+]]: i32
// ALL-NEXT:      affine.for
// ONE-NEXT:      %[[SUM:.+]] = affine.parallel {{.*}} reduce ("addi")
// ONE:           arith.addi %[[INIT]], %[[SUM]]
// CHECK:         affine.for
// CHECK:           arith.subi
func.func @init_joins_afterwards(%a: memref<4xi32>, %init: i32) -> (i32, i32) {
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %init) -> i32 {
    %x = affine.load %a[%i] : memref<4xi32>
    %1 = arith.addi %sum, %x : i32
    affine.yield %1 : i32
  }
  %2 = affine.for %i = 0 to 4 iter_args(%rest = %init) -> i32 {
    %x = affine.load %a[%i] : memref<4xi32>
    %3 = arith.subi %x, %rest : i32
    affine.yield %3 : i32
  }
  return %0, %2 : i32, i32
}

// CHECK-LABEL: func.func @a_branch_gives_one_of_two_buffers
// CHECK:         affine.parallel
// CHECK:         affine.for
// DIFFERS: loops/parallelize_views
func.func @a_branch_gives_one_of_two_buffers(%c: i1, %a: memref<4xi32>, %b: memref<4xi32>, %other: memref<4xi32>) {
  %either = scf.if %c -> memref<4xi32> {
    scf.yield %a : memref<4xi32>
  } else {
    scf.yield %b : memref<4xi32>
  }
  affine.for %i = 0 to 3 {
    %x = affine.load %either[%i] : memref<4xi32>
    affine.store %x, %other[%i + 1] : memref<4xi32>
  }
  affine.for %i = 0 to 3 {
    %x = affine.load %either[%i] : memref<4xi32>
    affine.store %x, %b[%i + 1] : memref<4xi32>
  }
  return
}
