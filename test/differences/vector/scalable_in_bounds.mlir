// DIFFERENCE: mlir-opt marks a transfer in bounds if its scalable dimension would fit at a vscale of 1; pyopt does not.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK-NOT: in_bounds
// THEIRS:    in_bounds = [true]
func.func @longer_than_it_looks(%m: memref<4xi8>, %pad: i8) -> vector<[4]xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0], %pad : memref<4xi8>, vector<[4]xi8>
  return %r : vector<[4]xi8>
}
