// DIFFERENCE: mlir-opt does not transpose the mask along with the result when it lowers a contraction to outer products; pyopt does.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

!op = !transform.any_op
#transposed = {
  indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

// CHECK:  vector.transpose %arg1, [2, 1, 0]
// THEIRS: vector.transpose %arg1, [2, 0, 1]
func.func @product(%a: vector<2x2xi32>, %on: vector<2x2x2xi1>) -> vector<2x2xi32> {
  %r = vector.mask %on { vector.contract #transposed %a, %a, %a : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32> } : vector<2x2x2xi1> -> vector<2x2xi32>
  return %r : vector<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.lower_contraction
    } : !op
    transform.yield
  }
}
