// DIFFERENCE: mlir-opt's greedy fusion ignores a slice's strides and the slices around it, and any of its fusions may repeat side effects; pyopt computes the slice that was asked for, once.
// RUN: pyopt %s -test-linalg-greedy-fusion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -test-linalg-greedy-fusion | FileCheck %s --check-prefix=THEIRS %}

// pyopt composes slices, strides and dropped dimensions, and leaves a producer with side effects
// where it is. Nor does it fuse a result that depends on the iterations before the slice.

// mlir-opt computes elements 0, 1 and 2 in place of 0, 2 and 4.
// CHECK:       %[[SQUARES:.+]] = linalg.mul
// CHECK-NEXT:  tensor.extract_slice %[[SQUARES]][0] [3] [2]
// THEIRS:      tensor.extract_slice %arg0[%{{.+}}] [3] [1]
// THEIRS-NEXT: linalg.mul
// THEIRS-NEXT: linalg.add
func.func @even(%x: tensor<6xi32>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %squares = linalg.mul ins(%x, %x : tensor<6xi32>, tensor<6xi32>) outs(%x : tensor<6xi32>) -> tensor<6xi32>
  %r = affine.for %i = 0 to 2 iter_args(%sum = %start) -> tensor<3xi32> {
    %part = tensor.extract_slice %squares[%i] [3] [2] : tensor<6xi32> to tensor<3xi32>
    %next = linalg.add ins(%part, %sum : tensor<3xi32>, tensor<3xi32>) outs(%sum : tensor<3xi32>) -> tensor<3xi32>
    affine.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
