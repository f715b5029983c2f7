// DIFFERENCE: mlir-opt hoists a `tensor.extract`, a `tensor.insert` or a refining cast out of a loop that may not run; pyopt does so only where it cannot fail.
// RUN: pyopt %s -loop-invariant-code-motion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -loop-invariant-code-motion | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: func.func @may_not_run
// CHECK:         %[[FIRST:.+]] = tensor.extract %{{.+}} : tensor<4xi32>
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      tensor.extract
// CHECK-NEXT:      tensor.cast
// CHECK-NEXT:      tensor.insert %[[FIRST]]
// THEIRS-LABEL: func.func @may_not_run
// THEIRS:         tensor.cast
// THEIRS:         scf.for
func.func @may_not_run(%t: tensor<?xi32>, %four: tensor<4xi32>, %at: index, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %four) -> tensor<4xi32> {
    %first = tensor.extract %four[%c0] : tensor<4xi32>
    %some = tensor.extract %t[%at] : tensor<?xi32>
    %static = tensor.cast %t : tensor<?xi32> to tensor<4xi32>
    %changed = tensor.insert %first into %four[%at] : tensor<4xi32>
    %both = arith.addi %static, %changed : tensor<4xi32>
    %next = tensor.insert %some into %both[%c0] : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @runs_at_least_once
// CHECK:         tensor.extract
// CHECK-NEXT:    scf.for
func.func @runs_at_least_once(%t: tensor<?xi32>, %at: index, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %t, %c0 : tensor<?xi32>
  %end = arith.addi %size, %c1 : index
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%sum = %start) -> i32 {
    %some = tensor.extract %t[%at] : tensor<?xi32>
    %next = arith.addi %sum, %some : i32
    scf.yield %next : i32
  }
  return %r : i32
}
