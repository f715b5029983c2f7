// DIFFERENCE: mlir-opt unrolls a read straight into the vector that it is inserted in, so that rows out of bounds keep their old contents; pyopt pads them.
// RUN: pyopt %s -convert-vector-to-scf=full-unroll --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-vector-to-scf=full-unroll | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      vector.broadcast %arg2
// THEIRS-NOT: vector.broadcast
// THEIRS:     scf.yield %arg3
func.func @read(%m: memref<3x2xi32>, %i: index, %pad: i32, %old: vector<2x2x2xi32>) -> vector<2x2x2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %c0], %pad : memref<3x2xi32>, vector<2x2xi32>
  %r = vector.insert %v, %old[1] : vector<2x2xi32> into vector<2x2x2xi32>
  return %r : vector<2x2x2xi32>
}
