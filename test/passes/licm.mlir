// RUN: pyopt %s --loop-invariant-code-motion --verify-semantics | FileCheck %s
// RUN: pyopt %s --loop-invariant-code-motion --explain -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY

// WHY-DAG: declined hoist_invariant_op on arith.divui: it may fail, and the loop may never run it
// WHY-DAG: declined hoist_invariant_op on memref.load: it may touch memory
// WHY-DAG: declined hoist_invariant_op on memref.store: it uses a value that the loop defines

// CHECK-LABEL: @each_op_goes_as_far_as_it_can
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    arith.subi
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      arith.addi
// CHECK-NEXT:      scf.for
// CHECK-NEXT:        memref.store
func.func @each_op_goes_as_far_as_it_can(%n: index, %m: memref<?xindex>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %0 = arith.muli %n, %n : index
      %1 = arith.subi %0, %n : index
      %2 = arith.addi %1, %i : index
      memref.store %2, %m[%j] : memref<?xindex>
    }
  }
  return
}

// CHECK-LABEL: @reads_and_failures_stay
// CHECK-SAME:    (%[[N:[^:]+]]: index
// CHECK-NEXT:    %[[TWO:.+]] = arith.constant 2
// CHECK-NEXT:    arith.divui %[[N]], %[[TWO]]
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      memref.load
// CHECK-NEXT:      arith.divui %[[N]], %[[N]]
func.func @reads_and_failures_stay(%n: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    %two = arith.constant 2 : index
    %0 = memref.load %m[] : memref<index>
    %1 = arith.divui %n, %n : index
    %2 = arith.divui %n, %two : index
  }
  return
}

// CHECK-LABEL: @a_region_moves_whole
// CHECK-NEXT:    scf.if
// CHECK:         affine.for
// CHECK-NEXT:      affine.store
func.func @a_region_moves_whole(%c: i1, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %0 = scf.if %c -> f32 {
      %1 = arith.negf %x : f32
      scf.yield %1 : f32
    } else {
      scf.yield %x : f32
    }
    affine.store %0, %m[%i] : memref<4xf32>
  }
  return
}

// CHECK-LABEL: @affine_division_by_a_value
// CHECK:         affine.apply {{.*}}[%arg0]
// CHECK-NEXT:    affine.delinearize_index %arg0 into (%arg1, 4)
// CHECK-NEXT:    affine.for
// CHECK-NEXT:      affine.apply {{.*}}[%arg0, %arg1]
// CHECK-NEXT:      affine.delinearize_index %arg0 into (4, %arg1)
// DIFFERS: cleanup/hoisted_division
func.func @affine_division_by_a_value(%x: index, %n: index) {
  affine.for %i = 0 to %n {
    %half = affine.apply affine_map<()[x] -> (x floordiv 2)>()[%x]
    %share = affine.apply affine_map<()[x, n] -> (x floordiv n)>()[%x, %n]
    %safe:2 = affine.delinearize_index %x into (%n, 4) : index, index
    %risky:2 = affine.delinearize_index %x into (4, %n) : index, index
  }
  return
}
