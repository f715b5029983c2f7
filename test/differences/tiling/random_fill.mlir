// DIFFERENCE: mlir-opt prints a tile of `linalg.fill_rng_2d` without its offset, so that every tile draws the same numbers; pyopt makes the tile a `linalg.generic`.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      scf.for %[[OFFSET:[^ ]+]] =
// CHECK:      %[[ROW:.+]] = linalg.index 0
// CHECK-NEXT: affine.apply {{.*}}(%[[OFFSET]])[%[[ROW]]]
// THEIRS:     scf.for
// THEIRS:     linalg.fill_rng_2d
func.func @noise(%low: f64, %high: f64, %seed: i32, %out: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.fill_rng_2d"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
