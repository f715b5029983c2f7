// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll{unroll-factor=2}),scf-for-loop-peeling)" --verify-semantics | FileCheck %s
// RUN: pyopt %s -scf-for-loop-peeling=peel-front --verify-semantics | FileCheck %s --check-prefix=FRONT

// No bound is clamped where a loop cannot end before it starts, or where that cannot show.

// CHECK-LABEL: func.func @the_loop_around_has_the_same_range
// CHECK:         affine.for
// CHECK:           affine.for {{.*}} step 2
// CHECK-NOT:       max
func.func @the_loop_around_has_the_same_range(%x: index, %a: memref<8x8xindex>) {
  %c8 = arith.constant 8 : index
  %n = arith.remsi %x, %c8 : index
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %j, %a[%i, %j] : memref<8x8xindex>
    }
  }
  return
}

// CHECK-LABEL:   func.func @a_condition_rules_it_out
// CHECK:           affine.apply
// CHECK-COUNT-2:   scf.for
// FRONT-LABEL:   func.func @a_condition_rules_it_out
// FRONT-NOT:       arith.minsi
// FRONT:           scf.for
func.func @a_condition_rules_it_out(%x: index, %a: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %n = arith.remsi %x, %c8 : index
  affine.if affine_set<()[n] : (n - 1 >= 0)>()[%n] {
    scf.for %i = %c0 to %n step %c3 {
      memref.store %i, %a[%i] : memref<8xindex>
    }
  }
  return
}

// CHECK-LABEL:   func.func @nothing_shows_how_often_it_runs
// CHECK:           affine.apply
// CHECK-COUNT-2:   scf.for
// FRONT-LABEL:   func.func @nothing_shows_how_often_it_runs
// FRONT-NOT:       arith.minsi
// FRONT:           scf.for
func.func @nothing_shows_how_often_it_runs(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %n = arith.remsi %x, %c8 : index
  %0:2 = scf.for %i = %c0 to %n step %c3 iter_args(%same = %x, %sum = %x) -> (index, index) {
    %1 = arith.addi %sum, %i : index
    scf.yield %same, %1 : index, index
  }
  return %0#0 : index
}

// CHECK-LABEL: func.func @its_end_is_the_size_of_a_buffer
// CHECK:         affine.for {{.*}} step 2
// CHECK-NOT:     max
func.func @its_end_is_the_size_of_a_buffer(%x: index) -> memref<?xindex> {
  %c8 = arith.constant 8 : index
  %n = arith.remui %x, %c8 : index
  %a = memref.alloc(%n) : memref<?xindex>
  affine.for %i = 0 to %n {
    affine.store %i, %a[%i] : memref<?xindex>
  }
  return %a : memref<?xindex>
}

// CHECK-LABEL: func.func @the_loop_around_never_runs
// CHECK:         affine.for %{{.+}} = 4 to 2
// CHECK-NOT:     max
func.func @the_loop_around_never_runs(%a: memref<8xindex>) {
  affine.for %i = 4 to 2 {
    affine.for %j = 0 to 7 {
      affine.store %j, %a[%j] : memref<8xindex>
    }
  }
  return
}
