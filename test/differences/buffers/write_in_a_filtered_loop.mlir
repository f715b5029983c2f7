// DIFFERENCE: mlir-opt lets one iteration of a loop that `dialect-filter` leaves out overwrite a tensor that the next one reads; pyopt copies it.
// RUN: pyopt %s -one-shot-bufferize="dialect-filter=tensor,func,bufferization bufferize-function-boundaries" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="dialect-filter=tensor,func,bufferization bufferize-function-boundaries" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      scf.for
// CHECK:      memref.copy
// CHECK:      memref.store
// THEIRS-NOT: memref.copy
// THEIRS:     memref.store %{{.+}}, %arg0
func.func @f(%t: tensor<2xi32>, %n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%before = %x) -> i32 {
    %old = tensor.extract %t[%c0] : tensor<2xi32>
    %sum = arith.addi %old, %before : i32
    %new = tensor.insert %sum into %t[%c0] : tensor<2xi32>
    %read = tensor.extract %new[%c0] : tensor<2xi32>
    scf.yield %read : i32
  }
  return %last : i32
}
