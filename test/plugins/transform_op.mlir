// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/steps.py -transform-interpreter --explain --verify-semantics 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// WHY: fired    transform.my.halve on linalg.abs
// WHY: declined transform.my.halve on linalg.negf: the op has no such loop of even size
// WHY: the same

// CHECK-LABEL: @only_even_loops_are_halved
// CHECK:       scf.for
// CHECK:       linalg.abs {half} ins(%{{.+}} : tensor<3xf32>)
// CHECK:       linalg.negf ins(%arg1
func.func @only_even_loops_are_halved(%x: tensor<6xf32>, %y: tensor<5xf32>) -> (tensor<6xf32>, tensor<5xf32>) {
  %0 = linalg.abs ins(%x : tensor<6xf32>) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %1 = linalg.negf ins(%y : tensor<5xf32>) outs(%y : tensor<5xf32>) -> tensor<5xf32>
  return %0, %1 : tensor<6xf32>, tensor<5xf32>
}
// CHECK:       transform.my.halve %{{.+}} along 0
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.sequence %ops : !op failures(suppress) {
    ^bb0(%each: !op):
      %half = transform.my.halve %each along 0 : (!op) -> !op
      transform.annotate %half "half" : !op
    }
    transform.yield
  }
}
