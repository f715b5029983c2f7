// DIFFERENCE: With `bufferize-function-boundaries` and a `dialect-filter` without func, mlir-opt analyses no function and copies every operand; pyopt copies only what is needed.
// RUN: pyopt %s -one-shot-bufferize="dialect-filter=tensor,bufferization bufferize-function-boundaries" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="dialect-filter=tensor,bufferization bufferize-function-boundaries" | FileCheck %s --check-prefix=THEIRS %}

// CHECK-NOT: memref.copy
// CHECK:     memref.load
// THEIRS:    memref.copy
func.func @f(%t: tensor<2xi32>, %i: index) -> i32 {
  %x = tensor.extract %t[%i] : tensor<2xi32>
  return %x : i32
}
