// DIFFERENCE: mlir-opt makes invalid IR when it folds a transpose or a slice into an unpack whose tensors have an encoding; pyopt keeps the encoding.
// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -split-input-file -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: @slice
// CHECK:       linalg.unpack {{.*}} -> tensor<7xi32, "e">
// THEIRS:      doesn't match function result type
func.func @slice(%x: tensor<2x4xi32, "e">, %y: tensor<8xi32, "e">) -> tensor<7xi32, "e"> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<2x4xi32, "e"> -> tensor<8xi32, "e">
  %1 = tensor.extract_slice %0[0] [7] [1] : tensor<8xi32, "e"> to tensor<7xi32, "e">
  return %1 : tensor<7xi32, "e">
}

// CHECK-LABEL: @transpose
// CHECK-NOT:   linalg.transpose
// CHECK:       linalg.unpack {{.*}} -> tensor<8x3xi32, "e">
func.func @transpose(%x: tensor<3x2x4xi32, "e">, %t: tensor<2x3x4xi32, "e">, %y: tensor<8x3xi32, "e">) -> tensor<8x3xi32, "e"> {
  %0 = linalg.transpose ins(%x : tensor<3x2x4xi32, "e">) outs(%t : tensor<2x3x4xi32, "e">) permutation = [1, 0, 2]
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<2x3x4xi32, "e"> -> tensor<8x3xi32, "e">
  return %1 : tensor<8x3xi32, "e">
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
