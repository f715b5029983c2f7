// RUN: pyopt %s -affine-loop-coalescing --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @affine_nest
// CHECK:         affine.for %[[K:.+]] = 0 to %{{.+}} {
// CHECK-NEXT:      %[[J:.+]] = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%[[K]])
// CHECK-NEXT:      %[[I:.+]] = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%[[K]])
// CHECK-NEXT:      affine.store %[[J]], %{{.+}}[%[[I]], %[[J]]]
func.func @affine_nest(%a: memref<2x3xindex>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.store %j, %a[%i, %j] : memref<2x3xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @scf_nest_with_a_carried_value
// CHECK:         scf.for %[[K:.+]] = %{{.+}} to %c6 step
// CHECK:           affine.delinearize_index %[[K]] into (3, 2)
// CHECK-NOT:       scf.for
func.func @scf_nest_with_a_carried_value(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %c1 to %c4 step %c1 iter_args(%outer = %x) -> index {
    %1 = scf.for %j = %c1 to %c4 step %c2 iter_args(%inner = %outer) -> index {
      %2 = arith.muli %i, %j : index
      %3 = arith.subi %2, %inner : index
      scf.yield %3 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @narrow_nest_divides
// CHECK:         scf.for {{.*}} : i16 {
// CHECK-NEXT:      arith.remsi
// CHECK-NEXT:      arith.divsi
func.func @narrow_nest_divides(%x: i16) -> i16 {
  %c0 = arith.constant 0 : i16
  %c1 = arith.constant 1 : i16
  %c3 = arith.constant 3 : i16
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%outer = %x) -> i16 : i16 {
    %1 = scf.for %j = %c0 to %c3 step %c1 iter_args(%inner = %outer) -> i16 : i16 {
      %2 = arith.muli %i, %j : i16
      %3 = arith.subi %2, %inner : i16
      scf.yield %3 : i16
    }
    scf.yield %1 : i16
  }
  return %0 : i16
}

// CHECK-LABEL: func.func @affine_loops_merge_only_around_what_stays_the_same
// CHECK:         affine.for %{{.+}} = 0 to %{{.+}} iter_args
// CHECK-NOT:       affine.for
// CHECK:           affine.yield
// CHECK:         affine.for %{{.+}} = 0 to 2 iter_args
// CHECK-NEXT:      affine.for %{{.+}} = 0 to 3 iter_args
func.func @affine_loops_merge_only_around_what_stays_the_same(%a: memref<2x3xindex>, %x: index) -> index {
  %0 = affine.for %i = 0 to 2 iter_args(%same = %x) -> index {
    affine.for %j = 0 to 3 {
      affine.store %same, %a[%i, %j] : memref<2x3xindex>
    }
    affine.yield %same : index
  }
  %1 = affine.for %i = 0 to 2 iter_args(%outer = %0) -> index {
    %2 = affine.for %j = 0 to 3 iter_args(%inner = %outer) -> index {
      %3 = arith.addi %inner, %j : index
      affine.yield %3 : index
    }
    affine.yield %2 : index
  }
  return %1 : index
}

// CHECK-LABEL: func.func @one_longer_step_spoils_the_band
// CHECK-NEXT:    affine.for %{{.+}} = 0 to 2 {
// CHECK-NEXT:      affine.for %{{.+}} = 0 to 3 {
func.func @one_longer_step_spoils_the_band(%a: memref<2x3xindex>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.for %k = 0 to 4 step 2 {
        affine.store %k, %a[%i, %j] : memref<2x3xindex>
      }
    }
  }
  return
}

// CHECK-LABEL: func.func @narrow_loop_of_one_iteration_needs_no_division
// CHECK:         scf.for
// CHECK-NOT:       {{scf.for|arith.remsi|arith.divsi}}
// CHECK:         return
func.func @narrow_loop_of_one_iteration_needs_no_division(%m: memref<i16>) {
  %c0 = arith.constant 0 : i16
  %c1 = arith.constant 1 : i16
  %c3 = arith.constant 3 : i16
  scf.for %i = %c1 to %c3 step %c3 : i16 {
    scf.for %j = %c0 to %c3 step %c1 : i16 {
      %sum = arith.addi %i, %j : i16
      memref.store %sum, %m[] : memref<i16>
    }
  }
  return
}
