// RUN: pyopt %s --canonicalize --mlir-print-local-scope --syntax=14 | FileCheck %s --check-prefix=V14
// RUN: pyopt %s --canonicalize --mlir-print-local-scope --syntax=15 | FileCheck %s --check-prefix=V15

// V14: affine.min affine_map<()[s0] -> (8, -s0 + 3)>
// V15: affine.min affine_map<()[s0] -> (-s0 + 3, 8)>
func.func @results_are_sorted_from_15_on(%n: index) -> index {
  %least = affine.min affine_map<()[n] -> (8, 3 - n)>()[%n]
  return %least : index
}
