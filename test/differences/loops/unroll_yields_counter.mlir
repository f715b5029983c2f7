// DIFFERENCE: When a loop yields its induction variable, mlir-opt's unrolled loop yields that of the first copy; pyopt's that of the last.
// RUN: pyopt %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))" | FileCheck %s --check-prefix=THEIRS %}

// CHECK: %[[NEXT:.+]] = affine.apply
// CHECK: affine.yield %[[NEXT]]
// THEIRS: affine.for %[[I:.+]] = 0
// THEIRS: affine.yield %[[I]]
func.func @last(%a: memref<4xindex>, %x: index) -> index {
  %0 = affine.for %i = 0 to 4 iter_args(%last = %x) -> index {
    affine.store %last, %a[%i] : memref<4xindex>
    affine.yield %i : index
  }
  return %0 : index
}
