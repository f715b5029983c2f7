// DIFFERENCE: mlir-opt takes a Linalg op that writes only a diagonal, and a `vector.transfer_write` with a mask operand or too few dimensions, to overwrite everything; pyopt keeps the other elements.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-3: memref.copy
// THEIRS-NOT:    memref.copy
!square = tensor<2x2xi32>
func.func @f(%t: !square, %x: i32, %v: vector<2x2xi32>, %on: vector<2x2xi1>, %row: vector<2xi32>) -> (!square, !square, !square, !square) {
  %c0 = arith.constant 0 : index
  %diagonal = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%t : !square) {
  ^bb0(%old: i32):
    linalg.yield %x : i32
  } -> !square
  %masked = vector.transfer_write %v, %t[%c0, %c0], %on : vector<2x2xi32>, !square
  %first = vector.transfer_write %row, %t[%c0, %c0] : vector<2xi32>, !square
  return %t, %diagonal, %masked, %first : !square, !square, !square, !square
}
