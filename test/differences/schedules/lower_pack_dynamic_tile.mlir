// DIFFERENCE: mlir-opt refuses to lower a pack whose tile size is dynamic; pyopt lowers it.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  tensor.expand_shape
// THEIRS: cannot lower to pad + expand + transpose
func.func @dynamic_tile(%x: tensor<6xi32>) -> tensor<2x?xi32> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %size = arith.addi %one, %two : index
  %empty = tensor.empty(%size) : tensor<2x?xi32>
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%size] into %empty : tensor<6xi32> -> tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %op : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}
