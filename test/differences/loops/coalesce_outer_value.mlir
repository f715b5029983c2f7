// DIFFERENCE: mlir-opt coalesces a nest whose body reads what the outer loop carries, and gives it the inner loop's value instead; pyopt's merged loop carries both.
// RUN: pyopt %s -affine-loop-coalescing --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-coalescing | FileCheck %s --check-prefix=THEIRS %}

// CHECK: scf.for {{.*}} -> (index, index)
// CHECK: arith.select
// CHECK-NOT: scf.for
// THEIRS: scf.for {{.*}} -> (index)
// THEIRS-NOT: arith.select
func.func @nest(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%outer = %x) -> index {
    %1 = scf.for %j = %c0 to %c3 step %c1 iter_args(%inner = %outer) -> index {
      %2 = arith.addi %inner, %outer : index
      scf.yield %2 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @each_depth_is_renewed_in_its_turn
// CHECK: scf.for {{.*}} -> (index, index, index)
// CHECK-NOT: scf.for
func.func @each_depth_is_renewed_in_its_turn(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%outer = %x) -> index {
    %1 = scf.for %j = %c0 to %c3 step %c1 iter_args(%middle = %outer) -> index {
      %2 = scf.for %k = %c0 to %c2 step %c1 iter_args(%inner = %middle) -> index {
        %3 = arith.addi %inner, %outer : index
        %4 = arith.addi %3, %middle : index
        scf.yield %4 : index
      }
      scf.yield %2 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}
