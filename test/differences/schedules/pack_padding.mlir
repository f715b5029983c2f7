// DIFFERENCE: mlir-opt pads the partial tiles of a packed op with zeros; pyopt pads with a value that leaves the result as it is.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  arith.constant 1 : i32
// THEIRS: arith.constant 0 : i32
func.func @product(%x: tensor<5xi32>, %s: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.muli } ins(%x : tensor<5xi32>) outs(%s : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %new = transform.structured.pack %op packed_sizes = [2] : (!op) -> !op
    transform.yield
  }
}
