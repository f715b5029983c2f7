// DIFFERENCE: mlir-opt leaves invalid IR when it tiles a pad whose constant is in its body; pyopt tiles it.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  scf.for
// CHECK:  tensor.pad
// THEIRS: error: null operand found
!op = !transform.any_op
func.func @pad(%x: tensor<3x5xf32>) -> tensor<9x5xf32> {
  %0 = tensor.pad %x low[4, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    %seven = arith.constant 7.0 : f32
    tensor.yield %seven : f32
  } : tensor<3x5xf32> to tensor<9x5xf32>
  return %0 : tensor<9x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %0:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    transform.yield
  }
}
