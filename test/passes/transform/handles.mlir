// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --verify-semantics

// Matching by attribute and by type.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{tagged}}
  // expected-remark @below {{typed}}
  %0 = arith.addi %x, %x {first} : i32
  // expected-remark @below {{typed}}
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %tagged = transform.structured.match attributes {first} in %root : (!op) -> !op
    transform.debug.emit_remark_at %tagged, "tagged" : !op
    %typed = transform.structured.match filter_result_type = i32 filter_operand_types = [i32] in %root : (!op) -> !op
    transform.debug.emit_remark_at %typed, "typed" : !op
    transform.yield
  }
}

// -----

// Producers, consumers and parents.
!op = !transform.any_op
// expected-remark @below {{parent}}
func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{producer}}
  %0 = arith.addi %x, %x {first} : i32
  // expected-remark @below {{consumer}}
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %add = transform.get_producer_of_operand %mul[1] : (!op) -> !op
    transform.debug.emit_remark_at %add, "producer" : !op
    %users = transform.get_consumers_of_result %add[0] : (!op) -> !op
    %user = transform.merge_handles deduplicate %users : !op
    transform.debug.emit_remark_at %user, "consumer" : !op
    %func = transform.get_parent_op %users {isolated_from_above, deduplicate} : (!op) -> !op
    transform.debug.emit_remark_at %func, "parent" : !op
    transform.yield
  }
}

// -----

// Handles to values.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{value}}
  // expected-note @below {{value handle points to an op result #0}}
  // expected-remark @below {{definer}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %last = transform.get_operand %mul[-1] : (!op) -> !transform.any_value
    transform.debug.emit_remark_at %last, "value" : !transform.any_value
    %add = transform.get_defining_op %last : (!transform.any_value) -> !op
    transform.debug.emit_remark_at %add, "definer" : !op
    transform.yield
  }
}

// -----

// Splitting, with the surplus going to one result, and counting.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %all = transform.structured.match ops{["arith.addi", "arith.muli", "func.return"]} in %root : (!op) -> !op
    %parts:2 = transform.split_handle %all {overflow_result = 0} : (!op) -> (!op, !op)
    %count = transform.num_associations %parts#0 : (!op) -> !transform.param<i64>
    // expected-remark @below {{count 2 : i64}}
    transform.debug.emit_param_as_remark %count, "count" : !transform.param<i64>
    transform.yield
  }
}

// -----

// A loop includes a sequence for each op, and joins what it yields.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{each}}
  %0 = arith.addi %x, %x {first} : i32
  // expected-remark @below {{each}}
  // expected-remark @below {{second}}
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @show(%op: !op {transform.readonly}) -> !op {
    transform.debug.emit_remark_at %op, "each" : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %all = transform.structured.match ops{["arith.addi", "arith.muli"]} in %root : (!op) -> !op
    %joined = transform.foreach %all : !op -> !op {
    ^bb0(%one: !op):
      %same = transform.include @show failures(propagate) (%one) : (!op) -> !op
      transform.yield %same : !op
    }
    %parts:2 = transform.split_handle %joined : (!op) -> (!op, !op)
    transform.debug.emit_remark_at %parts#1, "second" : !op
    transform.yield
  }
}

// -----

// A suppressed failure leaves an empty handle, and the sequence goes on.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{still here}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    transform.sequence %add : !op failures(suppress) {
    ^bb0(%op: !op):
      %none = get_producer_of_operand %op[0] : (!op) -> !op
      transform.debug.emit_remark_at %none, "never" : !op
      transform.debug.emit_remark_at %op, "still here" : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-note @below {{target op}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{could not find a producer for operand number: 0}}
    %none = transform.get_producer_of_operand %add[0] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-note @below {{target op}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{could not find a parent op that matches all requirements}}
    %none = transform.get_parent_op %add {op_name = "scf.for"} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{expected to contain 2 payloads but it contains 1 payloads}}
    %parts:2 = transform.split_handle %add : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-note @below {{while considering positions of this payload operation}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{position overflow 1 (updated from 1) for maximum 1}}
    %none = transform.get_result %add[1] : (!op) -> !transform.any_value
    transform.yield
  }
}

// -----

// A definite failure cannot be suppressed.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %none = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.sequence %none : !op failures(suppress) {
    ^bb0(%op: !op):
      // expected-error @below {{requires exactly one target handle}}
      %0 = transform.structured.match in %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-note @below {{payload operation}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{incompatible payload operation name expected scf.for vs arith.addi}}
    %loop = transform.cast %add : !op to !transform.op<"scf.for">
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{expected the type of the parameter attribute ('i32') to match the parameter type ('i64')}}
    %0 = transform.param.constant 1 : i32 -> !transform.param<i64>
    transform.yield
  }
}

// -----

// Consuming one handle invalidates every other handle to the op.
!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @below {{ancestor payload op}}
  // expected-note @below {{nested payload op}}
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %one = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    // expected-note @below {{handle to invalidated ops}}
    %other = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %generic = transform.structured.generalize %one : (!op) -> !op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %other, "stale" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @below {{repeated target op}}
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %one = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %twice = transform.merge_handles %one, %one : !op
    // expected-error @below {{points to a payload entity more than once}}
    %generic = transform.structured.generalize %twice : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-note @below {{when applied to this op}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{transform applied to the wrong op kind}}
    %generic = transform.structured.generalize %add : (!op) -> !op
    transform.yield
  }
}

// -----

// A handle follows an op that a pattern replaces by one of its kind.
!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  // expected-remark @below {{followed}}
  %0 = tensor.extract_slice %x[0] [%c4] [1] : tensor<8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %slice = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %func {
      transform.apply_patterns.canonicalization
    } : !op
    transform.debug.emit_remark_at %slice, "followed" : !op
    transform.yield
  }
}

// -----

// An op that folds away cannot be followed.
!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  // expected-note @below {{replaced op}}
  %0 = arith.addi %x, %c0 : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-note @below {{replacement is required because this handle must be updated}}
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{tracking listener failed to find replacement op}}
    transform.apply_patterns to %func {
    } : !op
    transform.debug.emit_remark_at %add, "lost" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{unknown pass or pass pipeline: no-such-pass}}
    %0 = transform.apply_registered_pass "no-such-pass" to %func : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{target payload op}}
module {
func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_cse to %root : !op
    transform.yield
  }
}
}
