// RUN: pyopt %s -transform-interpreter="debug-bind-trailing-args=linalg.matmul,linalg.elementwise" --verify-semantics | FileCheck %s

// A whole schedule: tile the last op, fuse the others into its loop twice over, and outline the core.

// CHECK-LABEL: func.func @core
// CHECK:       linalg.matmul ins(%{{.+}}, %{{.+}} : tensor<2x8xf32>, tensor<8x2xf32>)
// CHECK:       linalg.elementwise kind=#linalg.elementwise_kind<add>
// CHECK-LABEL: func.func @layer
// CHECK:       scf.forall
// CHECK:       func.call @core
// CHECK:       linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
func.func @layer(%a: tensor<8x8xf32>, %bias: tensor<8x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<add>
      ins(%0, %bias : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]
      ins(%1, %zero : tensor<8x8xf32>, f32) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %2 : tensor<8x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op, %matmul: !transform.op<"linalg.matmul">, %rest: !op) {
    %add, %max = transform.split_handle %rest : (!op) -> (!op, !op)
    %max_tile, %outer = transform.structured.tile_using_forall %max tile_sizes [4, 4] : (!op) -> (!op, !op)
    %add_tile, %outer1 = transform.structured.fuse_into_containing_op %add into %outer : (!op, !op) -> (!op, !op)
    %matmul_tile, %outer2 = transform.structured.fuse_into_containing_op %matmul into %outer1
        : (!transform.op<"linalg.matmul">, !op) -> (!op, !op)
    %small_add, %inner = transform.structured.tile_using_forall %add_tile tile_sizes [2, 2] : (!op) -> (!op, !op)
    %small_matmul, %inner1 = transform.structured.fuse_into_containing_op %matmul_tile into %inner : (!op, !op) -> (!op, !op)
    %function, %call = transform.loop.outline %inner1 {func_name = "core"} : (!op) -> (!op, !op)
    transform.yield
  }
}
