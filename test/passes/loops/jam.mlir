// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" --verify-semantics --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY <%t

// CHECK-LABEL: func.func @inner_loop_is_shared
// CHECK:         affine.for %{{.+}} = 0 to 4 step 2 {
// CHECK-NEXT:      affine.for %{{.+}} = 0 to 3 {
// CHECK-NOT:         affine.for
// CHECK-COUNT-2:     affine.store
// CHECK:         affine.for %[[J:.+]] = 0 to 3 {
// CHECK-NEXT:      affine.load %{{.+}}[%c4, %[[J]]]
func.func @inner_loop_is_shared(%a: memref<6x3xi32>) {
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[%i, %j] : memref<6x3xi32>
      affine.store %x, %a[%i + 1, %j] : memref<6x3xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @each_copy_has_its_accumulator
// CHECK:         %[[BOTH:.+]]:2 = affine.for %{{.+}} = 0 to 4 step 2
// CHECK:           :2 = affine.for %{{.+}} = 0 to 3
// CHECK:         arith.maxsi %[[BOTH]]#0, %[[BOTH]]#1
func.func @each_copy_has_its_accumulator(%a: memref<4x3xi32>, %x: i32) -> i32 {
  %0 = affine.for %i = 0 to 4 iter_args(%most = %x) -> i32 {
    %row = affine.for %j = 0 to 3 iter_args(%sum = %x) -> i32 {
      %y = affine.load %a[%i, %j] : memref<4x3xi32>
      %1 = arith.addi %sum, %y : i32
      affine.yield %1 : i32
    }
    %2 = arith.maxsi %most, %row : i32
    affine.yield %2 : i32
  }
  return %0 : i32
}

// WHY: declined {{.*}} the bounds of an inner loop are computed inside it
func.func @triangle(%a: memref<4x4xindex>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %i, %a[%i, %j] : memref<4x4xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @a_total_that_nothing_reads_may_be_regrouped
// CHECK-SAME:    %[[X:arg[0-9]+]]: f32
// CHECK:         step 2 iter_args(%{{.+}} = %[[X]], %{{.+}} = %[[X]])
func.func @a_total_that_nothing_reads_may_be_regrouped(%a: memref<4xf32>, %x: f32) {
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %x) -> f32 {
    %y = affine.load %a[%i] : memref<4xf32>
    %1 = arith.addf %sum, %y : f32
    affine.yield %1 : f32
  }
  return
}
