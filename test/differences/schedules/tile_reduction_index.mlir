// DIFFERENCE: mlir-opt leaves `linalg.index` counting only part of a loop when it tiles a reduction into partial results; pyopt computes the old counter.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       linalg.index
// CHECK:       %[[WHOLE:.+]] = affine.apply
// CHECK-NEXT:  arith.addi %[[WHOLE]]
// THEIRS:      %[[PART:.+]] = linalg.index
// THEIRS-NEXT: arith.addi %[[PART]]
func.func @sum_of_places(%x: tensor<8xf32>, %s: tensor<index>) -> tensor<index> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%s : tensor<index>) {
  ^bb0(%in: f32, %sum: index):
    %i = linalg.index 0 : index
    %new = arith.addi %i, %sum : index
    linalg.yield %new : index
  } -> tensor<index>
  return %r : tensor<index>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %new:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
