// DIFFERENCE: mlir-opt's peeled first iteration runs even if the loop has none; pyopt's ends where the loop does.
// RUN: pyopt %s -scf-for-loop-peeling=peel-front --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -scf-for-loop-peeling=peel-front | FileCheck %s --check-prefix=THEIRS %}

// CHECK: arith.minsi
// THEIRS-NOT: arith.minsi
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
