// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --verify-semantics | FileCheck %s

!op = !transform.any_op
// CHECK-LABEL: func.func @peel_gives_both_loops
// CHECK:         scf.for
// CHECK:         } {main}
// CHECK:         scf.for %{{.+}} to %c8 step %c3
// CHECK:         } {rest}
func.func @peel_gives_both_loops(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %0 = scf.for %i = %c1 to %c8 step %c3 iter_args(%rest = %x) -> index {
    %1 = arith.subi %i, %rest : index
    scf.yield %1 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %for = transform.cast %loop : !op to !transform.op<"scf.for">
    %main, %rest = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!op, !op)
    transform.annotate %main "main" : !op
    transform.annotate %rest "rest" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @nothing_to_peel(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  // expected-note @below {{when applied to this op}}
  %0 = scf.for %i = %c1 to %c7 step %c3 iter_args(%rest = %x) -> index {
    %1 = arith.subi %i, %rest : index
    scf.yield %1 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %for = transform.cast %loop : !op to !transform.op<"scf.for">
    // expected-error @below {{failed to peel the last iteration: its step divides its range}}
    %main, %rest = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @unroll_leaves_a_remainder
// CHECK:         %[[MAIN:.+]] = scf.for %{{.+}} = %c1 to %c7 step %c3
// CHECK-COUNT-3:   arith.subi
// CHECK:         scf.for %{{.+}} = %c7 to %c9 step %c1 iter_args(%{{.+}} = %[[MAIN]])
func.func @unroll_leaves_a_remainder(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %0 = scf.for %i = %c1 to %c9 step %c1 iter_args(%rest = %x) -> index {
    %1 = arith.subi %i, %rest : index
    scf.yield %1 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %loop {factor = 3} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @unroll_and_jam
// CHECK:         scf.for %{{.+}} to %c4 step %c2
// CHECK:           scf.for
// CHECK-NEXT:        memref.store
// CHECK:             memref.store
func.func @unroll_and_jam(%a: memref<4x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      memref.store %i, %a[%i, %j] : memref<4x3xindex>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %inner, %outer = transform.split_handle %loop : (!op) -> (!op, !op)
    transform.loop.unroll_and_jam %outer {factor = 2} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @coalesce
// CHECK:         scf.for %{{.+}} to %c12
// CHECK-NEXT:      affine.delinearize_index %{{.+}} into (4, 3)
func.func @coalesce(%a: memref<4x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      memref.store %i, %a[%i, %j] : memref<4x3xindex>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %inner, %outer = transform.split_handle %loop : (!op) -> (!op, !op)
    %merged = transform.loop.coalesce %outer : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @kernel(
// CHECK:         scf.for
// CHECK-LABEL: func.func @outline
// CHECK:         scf.execute_region
// CHECK-NEXT:      call @kernel(
func.func @outline(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %c1 to %c4 step %c1 iter_args(%rest = %x) -> index {
    %1 = arith.subi %i, %rest : index
    scf.yield %1 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %function, %call = transform.loop.outline %loop {func_name = "kernel"} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @one_iteration_is_promoted
// CHECK-NOT:     scf.for
// CHECK:         arith.subi %c1,
func.func @one_iteration_is_promoted(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.for %i = %c1 to %c2 step %c1 iter_args(%rest = %x) -> index {
    %1 = arith.subi %i, %rest : index
    scf.yield %1 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.promote_if_one_iteration %loop : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @siblings_fuse
// CHECK:         scf.for
// CHECK-NEXT:      memref.store
// CHECK-NEXT:      memref.load
func.func @siblings_fuse(%a: memref<4xindex>, %b: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %a[%i] : memref<4xindex>
  }
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %a[%i] : memref<4xindex>
    memref.store %x, %b[%i] : memref<4xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loop : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @unlike_siblings(%a: memref<4xindex>, %b: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // expected-error @below {{operations cannot be fused: their bounds, steps or mappings differ}}
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %a[%i] : memref<4xindex>
  }
  scf.for %i = %c0 to %c3 step %c1 {
    %x = memref.load %a[%i] : memref<4xindex>
    memref.store %x, %b[%i] : memref<4xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loop : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @forall_to_for
// CHECK:         scf.for
// CHECK-NEXT:      scf.for
// CHECK:           } {inner}
func.func @forall_to_for(%a: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %a[%i, %j] : memref<2x3xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %outer, %inner = transform.loop.forall_to_for %loop : (!op) -> (!op, !op)
    transform.annotate %inner "inner" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @a_result_for_each_loop(%a: memref<2x3xindex>) {
  // expected-note @below {{payload op}}
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %a[%i, %j] : memref<2x3xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{op expects as many results (1) as payload has induction variables (2)}}
    %only = transform.loop.forall_to_for %loop : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @forall_to_parallel
// CHECK:         scf.parallel
func.func @forall_to_parallel(%a: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %a[%i, %j] : memref<2x3xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %parallel = transform.loop.forall_to_parallel %loop : (!op) -> !op
    transform.yield
  }
}
