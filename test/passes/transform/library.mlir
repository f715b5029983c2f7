// RUN: pyopt %s -transform-preload-library=transform-library-paths=%S/Inputs/library -transform-interpreter --verify-semantics | FileCheck %s
// RUN: pyopt %s -transform-preload-library=transform-library-paths=%S/Inputs/library/steps.mlir -transform-interpreter=entry-point=own | FileCheck %s
// RUN: not pyopt %s -transform-preload-library=transform-library-paths=%S/Inputs/library/main.mlir -transform-interpreter 2>&1 | FileCheck %s --check-prefix=UNRESOLVED
// RUN: not pyopt %s -transform-preload-library=transform-library-paths=%S/Inputs/library,%S/Inputs/library/steps.mlir 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not pyopt %s -transform-preload-library=transform-library-paths=%S/Inputs/absent 2>&1 | FileCheck %s --check-prefix=ABSENT

// UNRESOLVED: main.mlir:6:5: error: unresolved external named sequence
// TWICE:      steps.mlir:3:3: error: doubly defined symbol @halve
// ABSENT:     absent' is neither a file nor a directory

// CHECK-LABEL: @the_schedule_is_elsewhere
// CHECK:       scf.for
// CHECK:       linalg.abs ins(%{{.+}} : tensor<2xf32>)
func.func @the_schedule_is_elsewhere(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @halve(%op: !op {transform.consumed})
  transform.named_sequence @own(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    transform.include @halve failures(propagate) (%op) : (!op) -> ()
    transform.yield
  }
}
