// RUN: pyopt %s -loop-invariant-subset-hoisting --verify-semantics --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// CHECK-LABEL: func.func @a_vector_of_a_slice_leaves_both_loops
// CHECK:         %[[SLICE:.+]] = tensor.extract_slice
// CHECK-NEXT:    %[[V:.+]] = vector.transfer_read %[[SLICE]]
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      affine.for
// CHECK-NEXT:        arith.addi
// CHECK-NEXT:        affine.yield
// CHECK:         %[[WRITTEN:.+]] = vector.transfer_write
// CHECK-NEXT:    tensor.insert_slice %[[WRITTEN]]
// DIFFERS: vectorization/subset_of_affine_loop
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

// CHECK-LABEL: func.func @moving_part
// CHECK-NOT:     tensor.extract_slice
// CHECK:         scf.for
// WHY:         its place changes in the loop
func.func @moving_part(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[%i] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %b = tensor.extract_slice %t[6] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %sum = arith.addi %a, %b : tensor<2xi32>
    %whole = tensor.insert_slice %sum into %t[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %whole : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @overlapping_parts
// CHECK-NOT:     tensor.extract_slice
// CHECK:         scf.for
// WHY:         another part of the tensor may overlap it
func.func @overlapping_parts(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %x) -> tensor<8xi32> {
    %a = tensor.extract_slice %t[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %b = tensor.extract_slice %t[1] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %sum = arith.addi %a, %b : tensor<2xi32>
    %whole = tensor.insert_slice %sum into %t[0] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %whole : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}
