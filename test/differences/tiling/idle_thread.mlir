// DIFFERENCE: mlir-opt lets the window of a thread with nothing to do leave its operand, or have a negative size; pyopt keeps it within bounds.
// RUN: pyopt %s -transform-interpreter --mlir-print-local-scope --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter --mlir-print-local-scope | FileCheck %s --check-prefix=THEIRS %}

// The same goes for the tiles of a pack and an unpack.

// CHECK:      affine.min affine_map<(d0, d1) -> (d0 + 2, d1 * -2 + 7)>
// CHECK-NEXT: %[[SIZE:.+]] = affine.max
// CHECK:      tensor.extract_slice %arg0[%{{.+}}] [%[[SIZE]]]
// THEIRS:     %[[SIZE:.+]] = affine.apply affine_map<(d0) -> (d0 + 2)>
// THEIRS:     tensor.extract_slice %arg0[%{{.+}}] [%[[SIZE]]]
func.func @f(%x: tensor<7xf32>, %w: tensor<3xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<7xf32>, tensor<3xf32>) outs(%y : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_forall %op num_threads [4] : (!op) -> (!op, !op)
    transform.yield
  }
}
