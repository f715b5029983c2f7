// DIFFERENCE: A script can apply the passes that only pyopt has, such as `linalg-tile`; mlir-opt rejects it.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  scf.for
// THEIRS: error: unknown pass or pass pipeline: linalg-tile
!op = !transform.any_op
func.func @pass_with_options(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %size = transform.param.constant 4 -> !transform.any_param
    %same = transform.apply_registered_pass "linalg-tile" with options = {"tile-sizes" = [%size], op = "linalg.exp"}
        to %func : (!op, !transform.any_param) -> !op
    transform.yield
  }
}
