// DIFFERENCE: mlir-opt promotes one operand to a full tile beside another that stays partial, so their sizes disagree; pyopt refuses where static sizes show that.
// RUN: not pyopt %s -transform-interpreter 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// The last tile has two elements, and the op would read four.

// CHECK:  error: {{.*}}a full tile would be larger than an operand that stays partial
// THEIRS: linalg.add ins(%view, %subview
func.func @sum(%a: memref<10xi32>, %b: memref<10xi32>, %c: memref<10xi32>) {
  linalg.add ins(%a, %b : memref<10xi32>, memref<10xi32>) outs(%c : memref<10xi32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    %new = transform.structured.promote %tile {operands_to_promote = [0], use_full_tiles_by_default} : (!op) -> !op
    transform.yield
  }
}
