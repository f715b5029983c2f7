// DIFFERENCE: mlir-opt drops a transfer's leading dimension of one element even if it may be out of bounds; pyopt keeps it, and so its check.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

!op = !transform.any_op

// CHECK:  vector.transfer_write {{.+}} : vector<1x4xi32>
// THEIRS: vector.transfer_write {{.+}} : vector<4xi32>
func.func @row(%m: memref<3x4xi32>, %i: index, %v: vector<1x4xi32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%i, %c0] : vector<1x4xi32>, memref<3x4xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !op
    transform.yield
  }
}
