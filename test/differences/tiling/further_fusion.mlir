// DIFFERENCE: mlir-opt fuses no producer through a strided slice, nor into an `scf.for` that it is the init of; pyopt does.
// RUN: pyopt %s -transform-interpreter --split-input-file --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -transform-interpreter --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL: func.func @through_a_strided_slice(
// CHECK:       scf.for
// CHECK:       linalg.abs
// THEIRS-DAG:  linalg.abs ins(%arg0 : tensor<12xf32>)
!op = !transform.any_op
func.func @through_a_strided_slice(%x: tensor<12xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %abs = linalg.abs ins(%x : tensor<12xf32>) outs(%x : tensor<12xf32>) -> tensor<12xf32>
  %view = tensor.extract_slice %abs[1] [4] [3] : tensor<12xf32> to tensor<4xf32>
  %0 = linalg.exp ins(%view : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %0:2 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @untileable_producer_is_copied(
// CHECK:       scf.for
// CHECK:       linalg.fill
// THEIRS-DAG:  remark: could not fuse
!op = !transform.any_op
func.func @untileable_producer_is_copied(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    %producer = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    %zero = transform.structured.match ops{["arith.constant"]} filter_result_type = f32 in %root : (!op) -> !op
    %copies:2 = transform.structured.fuse_into_containing_op %zero into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
