// DIFFERENCE: mlir-opt fuses the producer of an init into every loop, so that a fill resets a reduction; pyopt only where each tile is visited once.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// Its `fuse_into_containing_op` also drops the parts of a result that a loop's tiles miss, which
// pyopt keeps.

// mlir-opt sums only the last two columns.
// CHECK:       linalg.fill
// CHECK:       scf.for
// CHECK-NOT:   linalg.fill
// THEIRS:      scf.for
// THEIRS-NEXT: scf.for
// THEIRS:      linalg.fill
func.func @rows(%m: tensor<2x4xi32>, %v: tensor<4xi32>, %out: tensor<2xi32>) -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %z = linalg.fill ins(%zero : i32) outs(%out : tensor<2xi32>) -> tensor<2xi32>
  %r = linalg.matvec ins(%m, %v : tensor<2x4xi32>, tensor<4xi32>) outs(%z : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %r:3 = transform.structured.fuse %op tile_sizes [1, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
