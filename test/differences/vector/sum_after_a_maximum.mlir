// DIFFERENCE: mlir-opt moves an addend into a contraction of any kind; pyopt only into one that adds.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      arith.addi
// THEIRS-NOT: arith.addi
func.func @largest_product_plus_x(%v: vector<4xi32>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %most = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %v, %v, %zero : vector<4xi32>, vector<4xi32> into i32
  %r = arith.addi %most, %x : i32
  return %r : i32
}
