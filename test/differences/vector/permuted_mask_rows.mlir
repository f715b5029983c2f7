// DIFFERENCE: mlir-opt takes the rows of a transfer's mask in the base's order even if the vector's is another; pyopt masks the lanes that the op names.
// RUN: pyopt %s -convert-vector-to-scf=full-unroll --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-vector-to-scf=full-unroll | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL:  @permuted
// CHECK:        vector.transpose
// THEIRS-LABEL: @permuted
// THEIRS-NOT:   vector.transpose
func.func @permuted(%m: memref<2x2x2xi32>, %pad: i32, %on: vector<2x2xi1>) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0, %c0, %c0], %pad, %on {permutation_map = affine_map<(i, j, k) -> (j, i)>} : memref<2x2x2xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}
