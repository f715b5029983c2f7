// RUN: pyopt %s -split-input-file -verify-diagnostics

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{"matmul_inner_dims_order" is not a valid permutation}}
    %0 = transform.structured.pack_greedily %root matmul_packed_sizes = [2, 2, 2] matmul_inner_dims_order = [0, 0, 1] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{at most one of the packed_size and the padded_sizes_next_multiple_of}}
    %0 = transform.structured.pack_greedily %root matmul_packed_sizes = [2, 2, 2]
        matmul_padded_sizes_next_multiple_of = [4, 0, 0] matmul_inner_dims_order = [0, 1, 2] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{at least one of "inner_perm" or "outer_perm" must be specified}}
    %0:3 = transform.structured.pack_transpose %root with_compute_op(%root) : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{"outer_perm" is not a valid permutation}}
    %0:3 = transform.structured.pack_transpose %root with_compute_op(%root) outer_perm = [1, 1] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{must be Transform IR handle to linalg.pack operations}}
    %0:3 = transform.structured.lower_pack %root : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{expects a trailing functional type with one argument and one result}}
    %0:3 = transform.structured.multitile_sizes %root {dimension = 0, target_size = 4} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{expects parent op to be 'transform.match.structured'}}
    %0 = transform.match.structured.rank %root : (!op) -> !transform.param<i64>
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{expects nested operations to implement MatchOpInterface}}
    transform.match.structured %root : !op {
    ^bb0(%op: !op):
      // expected-note @below {{offending operation}}
      %0 = transform.structured.generalize %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.match.structured %root : !op {
    ^bb0(%op: !op):
      // expected-error @below {{expected predicate to apply to the surrounding structured op}}
      transform.match.structured.body %root {passthrough} : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.match.structured %root : !op {
    ^bb0(%op: !op):
      // expected-error @below {{only one of}}
      transform.match.structured.body %op {passthrough, elementwise} : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.match.structured %root : !op {
    ^bb0(%op: !op):
      // expected-error @below {{cannot request the same dimension to be both parallel and reduction}}
      transform.match.structured.dim %op[0] {parallel, reduction} : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.match.structured %root : !op {
    ^bb0(%op: !op):
      // expected-error @below {{cannot bind multiple inputs/inits to the same value}}
      %0 = transform.match.structured.input %op[0, 1] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.match.structured %root : !op {
    ^bb0(%op: !op):
      // expected-error @below {{expects either the any/single keyword or the type value handle result type}}
      %0 = transform.match.structured.result %op[0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{expects terminator operands to have the same type as results of the operation}}
    %0 = transform.alternatives %root : !op -> !op {
    ^bb0(%scope: !op):
      // expected-note @below {{terminator}}
      transform.yield
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-error @below {{unresolved matcher symbol @absent}}
    %0 = transform.collect_matching @absent in %root : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%op: !op {transform.readonly}) -> !op {
    transform.yield %op : !op
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @main(%root: !op {transform.consumed}) {
    // expected-error @below {{mismatching number of matcher results and action arguments}}
    %0 = transform.foreach_match in %root @matcher -> @action : (!op) -> !op
    transform.yield
  }
}
