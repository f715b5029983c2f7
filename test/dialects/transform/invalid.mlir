// RUN: pyopt %s --split-input-file --verify-diagnostics

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expected number of loops to tile (2) to match number of `loops` results (1)}}
  %0:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 4] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{either (packed_)num_threads or (packed_)tile_sizes must be specified}}
  %0:2 = transform.structured.tile_using_forall %op : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{`tile_sizes` clause can appear at most once}}
  %0:2 = transform.structured.fuse %op tile_sizes [2] tile_sizes [2] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects 2 loop results}}
  %0:2 = transform.structured.fuse %op tile_sizes [2, 2] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{interchange length exceeds iteration space dimensions (1)}}
  %0:2 = transform.structured.fuse %op tile_sizes [2] interchange [0, 1] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects interchange values to be in range [0, 2), found: 2}}
  %0:2 = transform.structured.fuse %op tile_sizes [2, 0] interchange [2] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{found duplicate interchange value: 1}}
  %0:2 = transform.structured.fuse %op tile_sizes [2, 0] interchange [1, 1] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects iterator_interchange to be a permutation, found 1, 1}}
  %0 = transform.structured.interchange %op iterator_interchange = [1, 1] : (!op) -> !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects nofold_flags to contain booleans (0/1), found [2]}}
  %0:3 = transform.structured.pad %op {nofold_flags = [2]} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects padding_dimensions to contain positive integers, found [-1]}}
  %0:3 = transform.structured.pad %op {padding_dimensions = [-1]} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects as many multiples as padding_dimensions}}
  %0:3 = transform.structured.pad %op pad_to_multiple_of [4] : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects transpose_paddings to be a permutation, found [1]}}
  %0:3 = transform.structured.pad %op {transpose_paddings = [[1]]} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{invalid copy_back_op}}
  %0:3 = transform.structured.pad %op {copy_back_op = "memref.copy"} : (!op) -> (!op, !op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects transpose to be a permutation, found 0, 2}}
  %0 = transform.structured.hoist_pad %op by 1 loops, transpose by [0, 2] : (!op) -> !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{overflow_result is not a valid result index}}
  %0 = split_handle %op {overflow_result = 1} : (!op) -> !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects result types to implement the same transform interface}}
  %0 = split_handle %op : (!op) -> !transform.any_value
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expected the listed values to be unique}}
  %0 = get_result %op[0, 0] : (!op) -> !transform.any_value
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{invalid kind of type specified}}
  %0 = transform.param.constant 1 -> !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{only supports integer types with width <=64}}
  %0 = transform.param.constant 1.0 -> !transform.param<f64>
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expected children ops to implement PatternDescriptorOpInterface}}
  apply_patterns to %op {
    // expected-note @below {{op without interface}}
    transform.print
  } : !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects the same number of targets as the body has block arguments}}
  foreach %op : !op {
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-error @below {{expects the same number of results as the yield terminator has operands}}
  foreach %op : !op -> !op {
  ^bb0(%each: !op):
  }
}

// -----

!op = !transform.any_op
// expected-error @below {{block argument #0 has more than one potential consumer}}
transform.sequence failures(propagate) {
^bb0(%op: !op):
  // expected-note @below {{used here as operand #0}}
  %0 = transform.structured.generalize %op : (!op) -> !op
  // expected-note @below {{used here as operand #0}}
  %1 = transform.structured.generalize %op : (!op) -> !op
}

// -----

// expected-error @below {{expects the entry block to have at least one argument}}
transform.sequence failures(suppress) {
}

// -----

// expected-note @below {{symbol table operation}}
module {
  // expected-error @below {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence @f() {
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !op) -> !op {
    // expected-error @below {{expected terminator to have as many operands as the parent op has results}}
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @f(%op: !op {transform.readonly}) {
    %0 = transform.structured.generalize %op : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 cannot be both readonly and consumed}}
  transform.named_sequence private @f(!op {transform.readonly, transform.consumed})
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence private @f(!op)
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f() {
    // expected-error @below {{does not reference a named transform sequence}}
    transform.include @g failures(suppress) () : () -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @f() {
    transform.include @f failures(suppress) () : () -> ()
    transform.yield
  }
}
