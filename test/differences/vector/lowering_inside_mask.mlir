// DIFFERENCE: mlir-opt leaves invalid IR when it lowers a transfer inside a `vector.mask` to loops; pyopt leaves the transfer for `-lower-vector-mask`.
// RUN: pyopt %s -convert-vector-to-scf | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -convert-vector-to-scf 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  vector.mask %{{.+}} { vector.transfer_write
// THEIRS: expects only one operation to mask
func.func @write(%m: memref<2x2xi32>, %i: index, %v: vector<2x2xi32>, %on: vector<2x2xi1>) {
  vector.mask %on { vector.transfer_write %v, %m[%i, %i] : vector<2x2xi32>, memref<2x2xi32> } : vector<2x2xi1>
  return
}
