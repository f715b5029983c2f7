// DIFFERENCE: mlir-opt fills only the first rows when it unrolls a broadcast, or a contraction into dot products, along a scalable dimension; pyopt leaves that dimension alone.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

!op = !transform.any_op

// CHECK:          vector.broadcast
// THEIRS-COUNT-2: vector.insert
func.func @rows(%v: vector<3xi32>) -> vector<[2]x3xi32> {
  %r = vector.broadcast %v : vector<3xi32> to vector<[2]x3xi32>
  return %r : vector<[2]x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.lower_broadcast
    } : !op
    transform.yield
  }
}
