// DIFFERENCE: mlir-opt pads unsigned integers with a constant that is invalid; pyopt pads them with poison, where no result depends on that.
// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -split-input-file -transform-interpreter 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: @lowered
// CHECK:       %[[NONE:.+]] = ub.poison : ui8
// CHECK:       tensor.yield %[[NONE]]
// THEIRS:      integer return type must be signless
func.func @lowered(%x: tensor<4xui8>, %y: tensor<2x2xui8>) -> tensor<2x2xui8> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xui8> -> tensor<2x2xui8>
  return %0 : tensor<2x2xui8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    %pack = transform.cast %op : !transform.any_op to !transform.op<"linalg.pack">
    %parts:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @packed
// CHECK:       %[[NONE:.+]] = ub.poison : ui8
// CHECK:       linalg.pack {{.*}} padding_value(%[[NONE]]
// THEIRS:      integer return type must be signless
func.func @packed(%x: tensor<5xui8>, %y: tensor<5xui8>) -> tensor<5xui8> {
  %0 = linalg.copy ins(%x : tensor<5xui8>) outs(%y : tensor<5xui8>) -> tensor<5xui8>
  return %0 : tensor<5xui8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
