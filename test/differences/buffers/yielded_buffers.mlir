// DIFFERENCE: mlir-opt lets a loop yield a constant that is then written to, or one buffer twice; pyopt yields a copy.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops" | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: func.func @constant
// CHECK:         memref.copy
// CHECK-LABEL: func.func @twice
// CHECK:         memref.copy
// THEIRS-NOT:  memref.copy
!pair = tensor<2xi32>
func.func @constant(%t: !pair, %x: i32, %n: index) -> !pair {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !pair {
    %k = arith.constant dense<[1, 2]> : !pair
    scf.yield %k : !pair
  }
  %new = tensor.insert %x into %r[%c0] : !pair
  return %new : !pair
}

func.func @twice(%t: !pair, %u: !pair, %x: i32, %n: index) -> (!pair, !pair) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %u) -> (!pair, !pair) {
    %new = tensor.from_elements %x, %x : !pair
    scf.yield %new, %new : !pair, !pair
  }
  %sum = linalg.add ins(%r#0, %r#0 : !pair, !pair) outs(%r#0 : !pair) -> !pair
  return %sum, %r#1 : !pair, !pair
}
