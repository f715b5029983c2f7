// DIFFERENCE: Coalescing multiplies the loops' lengths, so in mlir-opt two negative ones make a loop that runs; pyopt raises each that may be negative, but one, to zero.
// RUN: pyopt %s -affine-loop-coalescing --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-coalescing | FileCheck %s --check-prefix=THEIRS %}

// CHECK: arith.maxsi
// THEIRS-NOT: arith.maxsi
func.func @nest(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = arith.remsi %x, %c3 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %x) -> index {
    %1 = scf.for %j = %c0 to %n step %c1 iter_args(%inner = %outer) -> index {
      %2 = arith.addi %inner, %c1 : index
      scf.yield %2 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}
