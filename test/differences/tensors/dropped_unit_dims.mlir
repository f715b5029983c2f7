// DIFFERENCE: mlir-opt takes a rank-reducing slice to drop its first dimensions of size 1, whichever it dropped before; pyopt reads them off the op's types.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// For a `memref.subview` with dynamic strides it makes the same mistake when folding `memref.dim`,
// and answers with the size of another dimension.

// CHECK:  tensor.extract_slice {{.*}} to tensor<1x?xf32>
// THEIRS: tensor.extract_slice {{.*}} to tensor<?x1xf32>
func.func @f(%t: tensor<8x8x8xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
