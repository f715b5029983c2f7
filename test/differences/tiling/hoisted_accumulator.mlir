// DIFFERENCE: After `hoist_pad` makes a loop carry a padded accumulator, mlir-opt slices that tile at its offset in the whole tensor; pyopt slices it at zero.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// pyopt also hoists across levels of tiling, and an accumulator of dynamic size; mlir-opt refuses.

// CHECK:  scf.yield
// CHECK:  tensor.extract_slice %{{.+}}#1[0] [4] [1]
// THEIRS: scf.yield
// THEIRS: tensor.extract_slice %{{.+}}#3[%{{.+}}] [4] [1] : tensor<4xf32>
func.func @accumulator(%a: tensor<8x7xf32>, %x: tensor<7xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<8x7xf32>, tensor<7xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
    %r:3 = transform.structured.pad %tile {padding_dimensions = [0, 1], nofold_flags = [1, 1, 1],
                                           copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %init = transform.get_producer_of_operand %r#0[2] : (!op) -> !op
    %hoisted = transform.structured.hoist_pad %init by 1 loops : (!op) -> !op
    transform.yield
  }
}
