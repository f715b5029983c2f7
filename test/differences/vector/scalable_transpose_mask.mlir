// DIFFERENCE: With `lower-scalable`, mlir-opt writes as many rows as a `create_mask` asks for, even more than the vector has; pyopt stops at the last.
// RUN: pyopt %s -convert-vector-to-scf=lower-scalable --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-vector-to-scf=lower-scalable | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  %[[ROWS:.+]] = arith.minsi %arg2
// CHECK:  scf.for %{{.+}} to %[[ROWS]]
// THEIRS: scf.for %{{.+}} to %arg2
func.func @write(%m: memref<8x2xi32>, %v: vector<2x[2]xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %on = vector.create_mask %n, %n : vector<[2]x2xi1>
  %t = vector.transpose %v, [1, 0] : vector<2x[2]xi32> to vector<[2]x2xi32>
  vector.transfer_write %t, %m[%c0, %c0], %on {in_bounds = [true, true]} : vector<[2]x2xi32>, memref<8x2xi32>
  return
}
