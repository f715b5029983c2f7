// DIFFERENCE: mlir-opt makes any contraction add once it folds a transpose, a broadcast or an extension into it, or lowers it with `llvmintr`; pyopt keeps its kind.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}
// RUN: pyopt %s -convert-vector-to-llvm=vector-contract-lowering=llvmintr | FileCheck %s --check-prefix=LLVM
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-vector-to-llvm=vector-contract-lowering=llvmintr | FileCheck %s --check-prefix=THEIR-LLVM %}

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

#matmul = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"],
  kind = #vector.kind<maxsi>
}

// LLVM-NOT:   llvm.intr.matrix.multiply
// THEIR-LLVM: llvm.intr.matrix.multiply
func.func @largest_products(%a: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.contract #matmul %a, %a, %a : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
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
