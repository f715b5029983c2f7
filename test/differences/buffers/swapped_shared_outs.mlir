// DIFFERENCE: When a thread inserts all of an output that it has just inserted into, mlir-opt takes the new elements; pyopt refuses.
// RUN: pyopt %s -one-shot-bufferize=bufferize-function-boundaries -verify-diagnostics
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize=bufferize-function-boundaries | FileCheck %s --check-prefix=THEIRS %}

// THEIRS-NOT: memref.alloc
!pair = tensor<2xi32>
func.func @swap(%t: !pair, %u: !pair) -> (!pair, !pair) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %u) -> (!pair, !pair) {
    scf.forall.in_parallel {
      // expected-error @+1 {{cannot avoid RaW conflict}}
      tensor.parallel_insert_slice %a into %b[0] [2] [1] : !pair into !pair
      tensor.parallel_insert_slice %b into %a[0] [2] [1] : !pair into !pair
    }
  }
  return %r#0, %r#1 : !pair, !pair
}
