// DIFFERENCE: mlir-opt's peeled last iteration runs even if the loop ends before it starts; pyopt clamps the split unless it can rule that out.
// RUN: pyopt %s -scf-for-loop-peeling --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -scf-for-loop-peeling | FileCheck %s --check-prefix=THEIRS %}

// CHECK: affine.max
// THEIRS: affine.apply
func.func @count(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %n = arith.remsi %x, %c16 : index
  %0 = scf.for %i = %c0 to %n step %c4 iter_args(%sum = %x) -> index {
    %1 = arith.addi %sum, %n : index
    scf.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @the_inner_loop_may_run_alone
// CHECK:       affine.max
// CHECK-NEXT:  scf.for
func.func @the_inner_loop_may_run_alone(%x: index, %a: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c-8 = arith.constant -8 : index
  %n = arith.remsi %x, %c4 : index
  scf.for %i = %c0 to %n step %c4 {
    scf.for %j = %c-8 to %n step %c1 {
      memref.store %j, %a[] : memref<index>
    }
  }
  return
}
