// DIFFERENCE: mlir-opt writes to a call's result even if that is a constant, or shares its buffer with another result; pyopt copies it.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL:   func.func @caller
// CHECK-COUNT-2: memref.copy
// THEIRS-NOT:    memref.copy
!pair = tensor<2xi32>
func.func private @callee(%x: i32) -> (!pair, !pair, !pair) {
  %k = arith.constant dense<[1, 2]> : !pair
  %new = tensor.from_elements %x, %x : !pair
  return %k, %new, %new : !pair, !pair, !pair
}

func.func @caller(%x: i32, %y: i32) -> (!pair, !pair, !pair) {
  %c0 = arith.constant 0 : index
  %r:3 = call @callee(%x) : (i32) -> (!pair, !pair, !pair)
  %a = tensor.insert %y into %r#0[%c0] : !pair
  %b = tensor.insert %y into %r#1[%c0] : !pair
  return %a, %b, %r#2 : !pair, !pair, !pair
}
