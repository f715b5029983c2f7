// DIFFERENCE: mlir-opt masks a transfer that may be out of bounds by the base's last dimension, whichever it runs along; pyopt uses the one that it does.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

!op = !transform.any_op

// CHECK:  arith.subi %c3, %arg1
// THEIRS: arith.subi %c8, %arg2
func.func @column(%m: memref<3x8xi32>, %i: index, %j: index, %v: vector<4xi32>) {
  vector.transfer_write %v, %m[%i, %j] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, memref<3x8xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.materialize_masks
    } : !op
    transform.yield
  }
}
