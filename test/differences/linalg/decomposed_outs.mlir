// DIFFERENCE: `-test-linalg-decompose-ops` in mlir-opt wires a read of an init to another argument; pyopt keeps it.
// RUN: pyopt %s -test-linalg-decompose-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -test-linalg-decompose-ops | FileCheck %s --check-prefix=THEIRS %}

// Nor does pyopt split statements whose side effects would then run in another order.

// CHECK:  arith.subi %{{.+}}, %out
// THEIRS: linalg.yield %c0_i32
#id = affine_map<(i) -> (i)>
func.func @square_minus_init(%x: tensor<3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%x : tensor<3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    %difference = arith.subi %square, %out : i32
    linalg.yield %difference : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
