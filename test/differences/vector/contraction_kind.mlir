// DIFFERENCE: mlir-opt makes any contraction add once it folds a transpose, a broadcast or an extension into it; pyopt keeps its kind.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

!op = !transform.any_op
#matvec = {
  indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
  iterator_types = ["parallel", "reduction"],
  kind = #vector.kind<maxsi>
}

// CHECK:  #vector.kind<maxsi>
// THEIRS: #vector.kind<add>
func.func @largest_product(%a: vector<2x2xi32>, %x: vector<2xi32>) -> vector<2xi32> {
  %t = vector.transpose %a, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %r = vector.contract #matvec %t, %x, %x : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.reduction_to_contract
    } : !op
    transform.yield
  }
}
