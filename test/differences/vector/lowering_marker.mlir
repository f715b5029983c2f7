// DIFFERENCE: mlir-opt leaves its private `__vector_to_scf_lowering__` attribute on rows that start with a scalable dimension; pyopt marks nothing.
// RUN: pyopt %s -convert-vector-to-scf | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-vector-to-scf | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  vector.transfer_write %{{.+}}] : vector<[2]x2xi32>
// THEIRS: __vector_to_scf_lowering__
func.func @write(%m: memref<?x?x?xi32>, %i: index, %v: vector<2x[2]x2xi32>) {
  vector.transfer_write %v, %m[%i, %i, %i] : vector<2x[2]x2xi32>, memref<?x?x?xi32>
  return
}
