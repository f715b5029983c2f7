// DIFFERENCE: mlir-opt hoists `arith.remsi`, `remui`, `floordivsi` and affine divisions out of a loop that may not run; pyopt does so only for a safe constant divisor.
// RUN: pyopt %s -loop-invariant-code-motion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -loop-invariant-code-motion | FileCheck %s --check-prefix=THEIRS %}

// The affine ones are those in `affine.apply`, `min`, `max` and `delinearize_index`.

// CHECK-LABEL:  func.func @f(
// CHECK:        affine.for
// CHECK-NEXT:   arith.remsi
// THEIRS-LABEL: func.func @f(
// THEIRS:       arith.remsi
// THEIRS-NEXT:  affine.for
func.func @f(%n: index, %x: i32, %y: i32, %out: memref<?xi32>) {
  affine.for %i = 0 to %n {
    %r = arith.remsi %x, %y : i32
    affine.store %r, %out[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL:  func.func @affine_division(
// CHECK:        affine.for
// CHECK-NEXT:   affine.apply
// THEIRS-LABEL: func.func @affine_division(
// THEIRS:       affine.apply
// THEIRS-NEXT:  affine.for
func.func @affine_division(%n: index, %x: index, %y: index, %out: memref<?xindex>) {
  affine.for %i = 0 to %n {
    %r = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%x, %y]
    affine.store %r, %out[%i] : memref<?xindex>
  }
  return
}
