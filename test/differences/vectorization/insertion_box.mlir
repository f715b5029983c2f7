// DIFFERENCE: mlir-opt vectorizes a `tensor.insert_slice` as if it had unit strides, filled the last dimensions and were as large as the vector; pyopt writes just its box, or declines.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      vector.create_mask %c2{{.*}} : vector<4xi1>
// CHECK:      vector.create_mask %c2{{.*}} : vector<4xi1>
// CHECK-NEXT: vector.transfer_write {{.*}}permutation_map
// THEIRS:     vector.transfer_write {{.*}} {in_bounds = [true]} : vector<4xf32>
func.func @f(%x: tensor<2xf32>, %y: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = tensor.insert_slice %x into %y[1, 1] [2, 1] [1, 1] : tensor<2xf32> into tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
