// DIFFERS: schedules/suppressed_refusal
// RUN: pyopt %s -transform-interpreter --explain --verify-semantics --report=%t.html -o %t 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.html

// Each step below is refused, but the last two. All are explained and reported.
// REPORT: transform.structured.pack at line
// REPORT: transform.apply_cse at line

#rows = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @awkward(%a: tensor<3x7xf32>, %x: tensor<7xf32>, %y: tensor<3xf32>, %w: tensor<5xf32>, %m: memref<4x4xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0 = linalg.matvec ins(%a, %x : tensor<3x7xf32>, tensor<7xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  %1 = linalg.conv_1d ins(%x, %w : tensor<7xf32>, tensor<5xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.generic {indexing_maps = [#rows, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x7xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %difference = arith.subf %in, %out : f32
    linalg.yield %difference : f32
  } -> tensor<3xf32>
  linalg.matmul ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return %0, %1, %2 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%all: !op):
      // CHECK-DAG: declined transform.structured.pack on linalg.conv_1d: loop 0 is not a subscript on its own
      %0 = transform.structured.match ops{["linalg.conv_1d"]} in %all : (!op) -> !op
      %r0 = transform.structured.pack %0 packed_sizes = [2, 0] : (!op) -> !op
      // CHECK-DAG: declined transform.structured.pack on linalg.matmul: the op is not on tensors
      %1 = transform.structured.match ops{["linalg.matmul"]} in %all : (!op) -> !op
      %r1 = transform.structured.pack %1 packed_sizes = [2, 0, 0] : (!op) -> !op
      // CHECK-DAG: declined transform.structured.pack on linalg.generic: no padding value leaves the reduction unchanged
      %2 = transform.structured.match ops{["linalg.generic"]} in %all : (!op) -> !op
      %r2 = transform.structured.pack %2 packed_sizes = [0, 2] : (!op) -> !op
      // CHECK-DAG: declined transform.structured.pack on linalg.matvec: requires number of packed sizes match the number of loops
      %3 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r3 = transform.structured.pack %3 packed_sizes = [2] : (!op) -> !op
      // CHECK-DAG: declined transform.structured.split on linalg.matvec: dimension 2 does not exist in target op
      %4 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r4 = transform.structured.split %4 after 1 {dimension = 2} : !op
      // CHECK-DAG: declined transform.structured.split_reduction on linalg.matvec: the factor is not a divisor
      // CHECK-DAG: declined transform.structured.split_reduction on linalg.generic: the factor is not a divisor
      // CHECK-DAG: declined transform.structured.split_reduction on linalg.conv_1d: the reduction loop is not a subscript on its own
      // CHECK-DAG: declined transform.structured.split_reduction on linalg.matmul: the op does not write one tensor
      %5 = transform.structured.match interface{LinalgOp} in %all : (!op) -> !op
      %r5:4 = transform.structured.split_reduction %5 {split_factor = 5} : (!op) -> (!op, !op, !op, !op)
      // CHECK-DAG: declined transform.structured.split_reduction on linalg.generic: arith.subf has no identity, or may not be regrouped
      %6 = transform.structured.match ops{["linalg.generic"]} in %all : (!op) -> !op
      %r6:4 = transform.structured.split_reduction %6 {split_factor = 7} : (!op) -> (!op, !op, !op, !op)
      // CHECK-DAG: declined transform.structured.tile_reduction_using_for on linalg.matmul: {{.*}} the op is not on tensors
      %7 = transform.structured.match ops{["linalg.matmul"]} in %all : (!op) -> !op
      %r7:4 = transform.structured.tile_reduction_using_for %7 by tile_sizes = [0, 0, 2] : (!op) -> (!op, !op, !op, !op)
      // CHECK-DAG: declined transform.structured.pad_tiling_interface on linalg.matvec: {{.*}} the size of loop 0 would shrink
      %8 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r8:2 = transform.structured.pad_tiling_interface %8 to padding_sizes [2] : (!op) -> (!op, !op)
      // CHECK-DAG: declined transform.structured.convert_to_loops on linalg.matvec: the op is not on buffers
      %9 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r9 = transform.structured.convert_to_loops %9 : (!op) -> !op
      // CHECK-DAG: declined transform.structured.decompose on linalg.conv_1d: it is not a convolution or a pooling with a one-dimensional form
      %10 = transform.structured.match ops{["linalg.conv_1d"]} in %all : (!op) -> !op
      %r10 = transform.structured.decompose %10 : (!op) -> !op
      // CHECK-DAG: declined transform.structured.decompose_interface on linalg.matvec: transform applied to the wrong op kind
      %11 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r11 = transform.structured.decompose_interface %11 : (!op) -> !op
      // CHECK-DAG: declined transform.structured.convert_conv2d_to_img2col on linalg.conv_1d: it is not a two-dimensional convolution
      %12 = transform.structured.match ops{["linalg.conv_1d"]} in %all : (!op) -> !op
      %r12:2 = transform.structured.convert_conv2d_to_img2col %12 : (!op) -> (!op, !op)
      // CHECK-DAG: declined transform.structured.specialize on linalg.generic: no named op has its maps and its body
      %13 = transform.structured.match ops{["linalg.generic"]} in %all : (!op) -> !op
      %r13 = transform.structured.specialize %13 : (!op) -> !op
      // CHECK-DAG: declined transform.structured.flatten_elementwise on linalg.matvec: only elementwise flattening is supported
      %14 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r14 = transform.structured.flatten_elementwise %14 : (!op) -> !op
      // CHECK-DAG: declined transform.structured.transpose_matmul on linalg.matmul: not supported: the op is not on tensors
      %15 = transform.structured.match ops{["linalg.matmul"]} in %all : (!op) -> !op
      %r15 = transform.structured.transpose_matmul %15 : (!op) -> !op
      // CHECK-DAG: declined transform.structured.pad on linalg.generic: no padding value leaves the reduction unchanged
      %16 = transform.structured.match ops{["linalg.generic"]} in %all : (!op) -> !op
      %r16:3 = transform.structured.pad %16 pad_to_multiple_of [2] {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
      // CHECK-DAG: fired    transform.structured.scalarize on linalg.matvec
      %17 = transform.structured.match ops{["linalg.matvec"]} in %all : (!op) -> !op
      %r17 = transform.structured.scalarize %17 : (!op) -> !op
      // CHECK-DAG: fired    transform.apply_cse on func.func
      %18 = transform.structured.match ops{["func.func"]} in %all : (!op) -> !op
      transform.apply_cse to %18 : !op
    }
    transform.yield
  }
}
