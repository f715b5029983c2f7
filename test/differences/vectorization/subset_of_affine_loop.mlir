// DIFFERENCE: mlir-opt crashes when it hoists a subset out of an `affine.for` inside an `scf.for`; pyopt hoists it out of both.
// RUN: pyopt %s -loop-invariant-subset-hoisting --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ sh -c "! mlir-opt-22 %s -loop-invariant-subset-hoisting" %}

// CHECK:      vector.transfer_read
// CHECK-NEXT: scf.for
func.func @a_vector_of_a_slice_leaves_both_loops(%x: tensor<8xi32>, %p: i32) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %part = tensor.extract_slice %t[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %new = affine.for %j = 0 to 2 iter_args(%u = %part) -> tensor<4xi32> {
      %v = vector.transfer_read %u[%c1], %p : tensor<4xi32>, vector<2xi32>
      %w = arith.addi %v, %v : vector<2xi32>
      %written = vector.transfer_write %w, %u[%c1] : vector<2xi32>, tensor<4xi32>
      affine.yield %written : tensor<4xi32>
    }
    %whole = tensor.insert_slice %new into %t[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
    scf.yield %whole : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}
