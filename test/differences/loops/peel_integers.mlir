// DIFFERENCE: mlir-opt makes invalid IR when it peels a loop that counts in an integer type; pyopt finds the split with arith ops.
// RUN: pyopt %s -scf-for-loop-peeling --verify-semantics | FileCheck %s
// RUN: pyopt %s -scf-for-loop-peeling=peel-front --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -scf-for-loop-peeling 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  scf.for %{{.+}} = %arg0 to %[[SPLIT:[0-9]+]] step
// CHECK:  scf.for %{{.+}} = %[[SPLIT]] to %arg1 step
// THEIRS: error: 'affine.apply' op operand #0 must be variadic of index
func.func @a_step_from_the_start_may_wrap(%from: i8, %to: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %step = arith.constant 10 : i8
  %0 = scf.for %i = %from to %to step %step iter_args(%sum = %zero) -> i8 : i8 {
    %1 = arith.addi %sum, %i : i8
    scf.yield %1 : i8
  }
  return %0 : i8
}
