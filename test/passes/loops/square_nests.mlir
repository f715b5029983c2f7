// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}),scf-for-loop-peeling)" --verify-semantics | FileCheck %s

// Where two loops share a range, neither needs a clamp: if the range is empty, an outer iteration
// too many skips the inner loop.

// CHECK-LABEL:   func.func @peeled_with_any_step
// CHECK-COUNT-2:   affine.apply
// CHECK-NOT:       affine.max
func.func @peeled_with_any_step(%x: index, %y: index, %z: index) -> index {
  %c8 = arith.constant 8 : index
  %from = arith.remsi %x, %c8 : index
  %to = arith.remsi %y, %c8 : index
  %step = arith.remui %z, %c8 : index
  %0 = scf.for %i = %from to %to step %step iter_args(%outer = %c8) -> index {
    %1 = scf.for %j = %from to %to step %step iter_args(%inner = %outer) -> index {
      %2 = arith.addi %inner, %j : index
      scf.yield %2 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @jammed
// CHECK:         affine.for {{.*}} step 2
// CHECK-NOT:     max
func.func @jammed(%n: index, %a: memref<?x?xindex>) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %j, %a[%i, %j] : memref<?x?xindex>
    }
  }
  return
}
