// DIFFERENCE: mlir-opt lets a loop carry the read-only result of an unknown op, although it may then be written to; pyopt carries a copy.
// RUN: pyopt %s --allow-unregistered-dialect -one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops allow-return-allocs-from-loops" | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s --allow-unregistered-dialect -one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops allow-return-allocs-from-loops" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.copy
// THEIRS-NOT: memref.copy
func.func @f(%t: tensor<2xi32>, %n: index) -> tensor<2xi32> {
  %last = scf.for %i = %n to %n step %n iter_args(%old = %t) -> tensor<2xi32> {
    %new = "my.step"(%old) : (tensor<2xi32>) -> tensor<2xi32>
    scf.yield %new : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}
