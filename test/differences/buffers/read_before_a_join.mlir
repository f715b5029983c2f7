// DIFFERENCE: mlir-opt copies a tensor that is updated after two branches meet if one of them read it; pyopt sees that the read is over.
// RUN: pyopt %s -one-shot-bufferize=bufferize-function-boundaries --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize=bufferize-function-boundaries | FileCheck %s --check-prefix=THEIRS %}

// CHECK-NOT: memref.copy
// THEIRS:    memref.copy
func.func @f(%x: i32, %y: i32, %p: i1) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %x, %y : tensor<2xi32>
  cf.cond_br %p, ^read, ^join(%x : i32)
^read:
  %second = tensor.extract %t[%c1] : tensor<2xi32>
  cf.br ^join(%second : i32)
^join(%either: i32):
  %new = tensor.insert %either into %t[%c0] : tensor<2xi32>
  return %new : tensor<2xi32>
}
