// Each step computes what mlir-opt lowers it to.
// REQUIRES: mlir-opt-22
// RUN: mlir-opt-22 %s -test-linalg-transform-patterns=test-winograd-conv2d -o %t.steps
// RUN: mlir-opt-22 %t.steps -test-linalg-transform-patterns=test-decompose-winograd-ops -o %t.loops
// RUN: FileCheck %s --check-prefix=STEPS < %t.steps
// RUN: pyopt-equiv %t.steps %t.loops | FileCheck %s

// STEPS-COUNT-3: linalg.winograd_output_transform

// CHECK: @square: same results
func.func @square(%x: tensor<2x10x6x3xf32>, %w: tensor<2x3x3x3xf32>, %y: tensor<2x8x4x2xf32>) -> tensor<2x8x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%x, %w : tensor<2x10x6x3xf32>, tensor<2x3x3x3xf32>) outs(%y : tensor<2x8x4x2xf32>) -> tensor<2x8x4x2xf32>
  return %r : tensor<2x8x4x2xf32>
}

// CHECK: @one_row: same results
func.func @one_row(%x: tensor<1x1x6x2xf32>, %w: tensor<2x1x3x2xf32>, %y: tensor<1x1x4x2xf32>) -> tensor<1x1x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%x, %w : tensor<1x1x6x2xf32>, tensor<2x1x3x2xf32>) outs(%y : tensor<1x1x4x2xf32>) -> tensor<1x1x4x2xf32>
  return %r : tensor<1x1x4x2xf32>
}

// CHECK: @large_filter: same results
func.func @large_filter(%x: tensor<1x6x6x2xf32>, %w: tensor<2x5x5x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%x, %w : tensor<1x6x6x2xf32>, tensor<2x5x5x2xf32>) outs(%y : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}
