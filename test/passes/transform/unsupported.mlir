// RUN: pyopt %s -split-input-file -verify-diagnostics -allow-unregistered-dialect -transform-interpreter

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{transform op 'transform.loop.pipeline' is unsupported: mlir-opt has it}}
    %0 = transform.loop.pipeline %root : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{transform op 'transform.gpu.map_forall_to_blocks' is unsupported}}
    %0 = "transform.gpu.map_forall_to_blocks"(%root) : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.apply_patterns to %root {
      // expected-error @below {{transform op 'transform.apply_patterns.gpu.eliminate_barriers' is unsupported}}
      "transform.apply_patterns.gpu.eliminate_barriers"() : () -> ()
    } : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{custom op 'transform.loop.pipelin' is unknown}}
    %0 = transform.loop.pipelin %root : (!op) -> !op
    transform.yield
  }
}
