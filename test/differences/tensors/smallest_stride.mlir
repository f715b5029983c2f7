// DIFFERENCE: mlir-opt takes a constant stride of the smallest index for its mark of a dynamic one, and crashes; pyopt leaves it an operand.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ sh -c "! mlir-opt-22 %s -canonicalize" %}

// CHECK:  tensor.extract_slice %arg0[0] [1] [%c-9223372036854775808]
func.func @as_a_stride(%whole: tensor<?xf32>) -> tensor<1xf32> {
  %least = arith.constant -9223372036854775808 : index
  %part = tensor.extract_slice %whole[0] [1] [%least] : tensor<?xf32> to tensor<1xf32>
  return %part : tensor<1xf32>
}
