// DIFFERENCE: `-test-linalg-decompose-ops` in mlir-opt leaves invalid IR if a statement has regions; pyopt splits it like any other.
// RUN: pyopt %s -test-linalg-decompose-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -test-linalg-decompose-ops 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.generic
// CHECK:  scf.if
// CHECK:  linalg.generic
// CHECK:  scf.if
// THEIRS: error: null operand found
#id = affine_map<(i) -> (i)>
func.func @statements_with_regions(%x: tensor<4xi32>, %flag: i1) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %old: i32):
    %low, %high = scf.if %flag -> (i32, i32) {
      %square = arith.muli %a, %a : i32
      scf.yield %square, %old : i32, i32
    } else {
      scf.yield %old, %a : i32, i32
    }
    %picked = scf.if %flag -> i32 {
      %sum = arith.addi %low, %a : i32
      scf.yield %sum : i32
    } else {
      scf.yield %high : i32
    }
    linalg.yield %picked : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
