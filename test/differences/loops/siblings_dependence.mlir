// DIFFERENCE: mlir-opt fuses sibling loops whatever memory they touch; pyopt refuses if two accesses would change places.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: scf.for %
// THEIRS: scf.for %
// THEIRS-NOT: scf.for %
!op = !transform.any_op
func.func @reads_ahead(%a: memref<4xindex>, %b: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %a[%i] : memref<4xindex>
  }
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %a[%c1] : memref<4xindex>
    memref.store %x, %b[%i] : memref<4xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loop : (!op) -> (!op, !op)
    transform.sequence %first : !op failures(suppress) {
    ^bb0(%target: !op):
      %fused = transform.loop.fuse_sibling %target into %second : (!op, !op) -> !op
    }
    transform.yield
  }
}
