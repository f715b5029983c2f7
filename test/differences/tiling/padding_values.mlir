// DIFFERENCE: Where a script gives no `padding_values`, mlir-opt pads with zeros; pyopt finds values that leave the result as it is, and refuses if there are none.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// Zeros are wrong for a product, a maximum, `sum(exp(x))` or a divisor. pyopt evaluates the body to
// find 1, -inf and so on. Values that a script gives are used.

// Padded to 4, mlir-opt's result is 0.
// CHECK:  arith.constant 1.000000e+00
// THEIRS: arith.constant 0.000000e+00
func.func @product(%x: tensor<3xf32>, %one: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.mulf } ins(%x : tensor<3xf32>) outs(%one : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %r:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
