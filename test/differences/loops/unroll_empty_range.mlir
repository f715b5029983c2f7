// DIFFERENCE: If a loop may end before it starts, mlir-opt's remainder loop may still run; pyopt's starts no earlier than the original.
// RUN: pyopt %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll))" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll))" | FileCheck %s --check-prefix=THEIRS %}

// CHECK: affine.for %{{.+}} = max
// THEIRS-NOT: = max
func.func @count(%x: index) -> index {
  %c16 = arith.constant 16 : index
  %n = arith.remsi %x, %c16 : index
  %0 = affine.for %i = 0 to %n iter_args(%sum = %x) -> index {
    %1 = arith.addi %sum, %i : index
    affine.yield %1 : index
  }
  return %0 : index
}
