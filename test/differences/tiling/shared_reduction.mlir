// DIFFERENCE: Asked to spread a reduction over an `scf.forall`, mlir-opt warns and lets the threads overwrite one another; pyopt warns and gives that loop one thread.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// mlir-opt's result is one half's sum.
// CHECK:  scf.forall (%{{.+}}) in (1)
// THEIRS: scf.forall (%{{.+}}) in (2)
func.func @dot(%x: tensor<8xf32>, %y: tensor<8xf32>, %zero: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %y : tensor<8xf32>, tensor<8xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_forall %op num_threads [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
