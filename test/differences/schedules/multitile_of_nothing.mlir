// DIFFERENCE: mlir-opt's `multitile_sizes` divides by zero for a loop of static size 0; pyopt refuses.
// RUN: not pyopt %s -transform-interpreter 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  error: {{.*}}there would be no tiles
// THEIRS: {{floordiv|mod}} 0
func.func @product(%a: tensor<0x4xi32>, %b: tensor<4x4xi32>, %c: tensor<0x4xi32>) -> tensor<0x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<0x4xi32>, tensor<4x4xi32>) outs(%c : tensor<0x4xi32>) -> tensor<0x4xi32>
  return %r : tensor<0x4xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!op) -> !op
    transform.yield
  }
}
