// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll))" --verify-semantics | FileCheck %s --check-prefixes=CHECK,BY4
// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor}))" --verify-semantics | FileCheck %s --check-prefixes=CHECK,UPTO
// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll{cleanup-unroll}))" --verify-semantics | FileCheck %s --check-prefixes=CHECK,CLEAN
// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-num-reps=2}))" --verify-semantics | FileCheck %s --check-prefixes=CHECK,FULL
// RUN: pyopt %s -p "builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=2}))" --verify-semantics | FileCheck %s --check-prefixes=CHECK,SHORT
// RUN: not pyopt %s -affine-loop-unroll=unroll-factor=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: 'unroll-factor' should be greater than 0 or equal to -1

// CHECK-LABEL: func.func @remainder_takes_over_the_sum
// BY4:           %[[MAIN:.+]] = affine.for %{{.+}} = 0 to 8 step 4
// BY4-COUNT-4:     arith.subi
// BY4:           affine.for %{{.+}} = 8 to 10 iter_args(%{{.+}} = %[[MAIN]])
// CLEAN-NOT:     affine.for
// SHORT:         affine.for %{{.+}} = 0 to 10
// FULL-COUNT-10: arith.subi
func.func @remainder_takes_over_the_sum(%x: index) -> index {
  %0 = affine.for %i = 0 to 10 iter_args(%sum = %x) -> index {
    %1 = arith.subi %i, %sum : index
    affine.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @short_loops
// BY4:           affine.for %{{.+}} = 0 to 2 {
// BY4-NEXT:        affine.for %{{.+}} = 0 to 3 {
// UPTO:          affine.for %{{.+}} = 0 to 2 {
// UPTO-NOT:        affine.for
// SHORT-NOT:     = 0 to 2
// SHORT-COUNT-2: affine.for %{{.+}} = 0 to 3 {
// FULL-COUNT-6:  affine.store
func.func @short_loops(%a: memref<2x3xindex>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.store %j, %a[%i, %j] : memref<2x3xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @a_counter_that_nothing_reads_is_yielded_as_it_is
// BY4:           affine.for %[[I:.+]] = 0 to 8 step 4
// BY4:             affine.yield %[[I]]
func.func @a_counter_that_nothing_reads_is_yielded_as_it_is(%x: index, %a: memref<8xindex>) {
  %0 = affine.for %i = 0 to 8 iter_args(%last = %x) -> index {
    affine.store %i, %a[%i] : memref<8xindex>
    affine.yield %i : index
  }
  return
}
