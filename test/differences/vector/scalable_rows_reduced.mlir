// DIFFERENCE: mlir-opt unrolls a scalable dimension of a `multi_reduction` as if `vscale` were 1; pyopt takes the strategy that leaves it whole.
// RUN: pyopt %s -lower-vector-multi-reduction --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -lower-vector-multi-reduction | FileCheck %s --check-prefix=THEIRS %}

// CHECK:          vector.reduction <add>, {{.+}} : vector<[2]xi32>
// THEIRS-COUNT-2: arith.addi
func.func @sum(%v: vector<[2]xi32>, %acc: i32) -> i32 {
  %r = vector.multi_reduction <add>, %v, %acc [0] : vector<[2]xi32> to i32
  return %r : i32
}
