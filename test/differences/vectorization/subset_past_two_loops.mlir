// DIFFERENCE: mlir-opt hoists a slice although a second inner loop takes the whole tensor that it was put into; pyopt leaves it.
// RUN: pyopt %s -loop-invariant-subset-hoisting --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -loop-invariant-subset-hoisting | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       scf.for
// CHECK:         tensor.extract_slice
// THEIRS:      tensor.extract_slice
// THEIRS-NEXT: scf.for
func.func @f(%x: tensor<2xi32>, %zero: i32) -> (tensor<2xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x, %sum = %zero) -> (tensor<2xi32>, i32) {
    %head = tensor.extract_slice %t[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %twice = arith.addi %head, %head : tensor<1xi32>
    %u = tensor.insert_slice %twice into %t[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    %kept = scf.for %j = %c0 to %c3 step %c1 iter_args(%a = %u) -> tensor<2xi32> {
      scf.yield %a : tensor<2xi32>
    }
    %side = scf.for %j = %c0 to %c3 step %c1 iter_args(%a = %u) -> tensor<2xi32> {
      scf.yield %a : tensor<2xi32>
    }
    %v = tensor.extract %side[%c0] : tensor<2xi32>
    %s = arith.addi %sum, %v : i32
    scf.yield %kept, %s : tensor<2xi32>, i32
  }
  return %r#0, %r#1 : tensor<2xi32>, i32
}
