// DIFFERENCE: mlir-opt gives a tensor that an `scf.for` carries the static type that it starts with; pyopt only if the loop keeps its shape.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// pyopt asks that the yielded tensor take its shape from the carried one, or come from an external
// function or an unknown op, which it trusts as mlir-opt does.

// CHECK:  scf.for {{.*}} -> (tensor<?xf32>)
// THEIRS: scf.for {{.*}} -> (tensor<4xf32>)
func.func @f(%t: tensor<4xf32>, %c0: index, %n: index, %c1: index) -> tensor<?xf32> {
  %start = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %start) -> tensor<?xf32> {
    %longer = tensor.concat dim(0) %a, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %longer : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
