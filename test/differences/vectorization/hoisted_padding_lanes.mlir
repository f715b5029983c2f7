// DIFFERENCE: mlir-opt carries a vector through a loop although its lanes beyond the end should be read as padding each time; pyopt does so only if no other lane depends on them.
// RUN: pyopt %s -loop-invariant-subset-hoisting --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -loop-invariant-subset-hoisting | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       scf.for
// CHECK:         vector.transfer_read
// THEIRS:      vector.transfer_read
// THEIRS-NEXT: scf.for
func.func @f(%x: tensor<1xi32>, %p: i32) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<1xi32> {
    %v = vector.transfer_read %t[%c0], %p : tensor<1xi32>, vector<2xi32>
    %swapped = vector.shuffle %v, %v [1, 0] : vector<2xi32>, vector<2xi32>
    %sum = arith.addi %v, %swapped : vector<2xi32>
    %u = vector.transfer_write %sum, %t[%c0] : vector<2xi32>, tensor<1xi32>
    scf.yield %u : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
