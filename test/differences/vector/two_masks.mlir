// DIFFERENCE: mlir-opt forgets the mask operand of a transfer or gather inside a `vector.mask` that it lowers; pyopt obeys both masks.
// RUN: pyopt %s -lower-vector-mask --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -lower-vector-mask | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  %[[BOTH:.+]] = arith.andi %arg3, %arg2
// CHECK:  vector.transfer_write %{{.+}}], %[[BOTH]]
// THEIRS: vector.transfer_write %{{.+}}], %arg3
func.func @write(%m: memref<4xi32>, %v: vector<4xi32>, %inner: vector<4xi1>, %outer: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  vector.mask %outer { vector.transfer_write %v, %m[%c0], %inner : vector<4xi32>, memref<4xi32> } : vector<4xi1>
  return
}
