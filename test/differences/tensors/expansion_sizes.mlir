// DIFFERENCE: Folding a cast into `tensor.expand_shape`, mlir-opt may hand the sizes to the wrong dimensions; pyopt keeps each in its place.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// It takes a size operand for a dimension that the result's type gives already.

// CHECK:  output_shape [10, 1, 10]
// THEIRS: output_shape [10, 1, 1] : tensor<10x1xf32>
func.func @f(%x: tensor<10x10xf32>) -> tensor<?x1x?xf32> {
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  %any = tensor.cast %x : tensor<10x10xf32> to tensor<?x?xf32>
  %r = tensor.expand_shape %any [[0, 1], [2]] output_shape [%ten, %one, %ten] : tensor<?x?xf32> into tensor<?x1x?xf32>
  return %r : tensor<?x1x?xf32>
}
