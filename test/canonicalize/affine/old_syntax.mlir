// RUN: pyopt %s -canonicalize --syntax=14 --verify-semantics | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s -canonicalize --syntax=15 --verify-semantics | FileCheck %s --check-prefix=SORTED

// KEPT:   (8, -s0 + s1)
// SORTED: (-s0 + s1, 8)
func.func @results_are_sorted_from_15_on(%a: index, %b: index) -> index {
  %r = affine.min affine_map<()[s0, s1] -> (8, -s0 + s1)>()[%a, %b]
  return %r : index
}
