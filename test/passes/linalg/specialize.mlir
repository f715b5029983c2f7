// RUN: pyopt %s -linalg-generalize-named-ops -linalg-specialize-generic-ops --verify-semantics | FileCheck %s --check-prefixes=CHECK,UNFOLDED
// RUN: pyopt %s -linalg-morph-ops=named-to-generic -linalg-morph-ops=generic-to-named | FileCheck %s
// RUN: pyopt %s -linalg-morph-ops=named-to-category --verify-semantics | FileCheck %s --check-prefix=CATEGORY
// RUN: pyopt %s -linalg-morph-ops=named-to-category -linalg-morph-ops=category-to-generic | FileCheck %s --check-prefix=GENERIC
// RUN: not pyopt %s -linalg-morph-ops="named-to-generic generic-to-named" 2>&1 | FileCheck %s --check-prefix=CIRCLE

// CIRCLE:      generic-to-named would undo the conversions to generic ops
// GENERIC-NOT: linalg.elementwise

// CHECK-LABEL: @elementwise_ops_come_back
// CHECK-NEXT:  linalg.exp
// CHECK-NEXT:  linalg.div
// CHECK-NEXT:  linalg.generic
// CATEGORY:      linalg.elementwise kind=#linalg.elementwise_kind<exp>
// CATEGORY-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<div>
// CATEGORY-NEXT: linalg.max
func.func @elementwise_ops_come_back(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.exp ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %1 = linalg.div ins(%x, %0 : tensor<3xf32>, tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.max ins(%x, %1 : tensor<3xf32>, tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// CHECK-LABEL: @rearrangements_come_back
// CHECK-NEXT:  linalg.fill
// CHECK-NEXT:  linalg.broadcast {{.*}} dimensions = [1]
// CHECK-NEXT:  linalg.transpose {{.*}} permutation = [1, 0]
func.func @rearrangements_come_back(%v: f32, %x: tensor<2xf32>, %y: tensor<2x3xf32>, %z: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = linalg.fill ins(%v : f32) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.broadcast ins(%0 : tensor<2xf32>) outs(%y : tensor<2x3xf32>) dimensions = [1]
  %2 = linalg.transpose ins(%1 : tensor<2x3xf32>) outs(%z : tensor<3x2xf32>) permutation = [1, 0]
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: @products_and_windows_come_back
// CHECK-NEXT:  linalg.batch_matmul
// CHECK-NEXT:  linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
func.func @products_and_windows_come_back(%x: tensor<1x4x4xf32>, %w: tensor<2xf32>, %y: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %0 = linalg.batch_matmul ins(%x, %x : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%x : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %1 = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%0, %w : tensor<1x4x4xf32>, tensor<2xf32>) outs(%y : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %1 : tensor<1x2x4xf32>
}

// CHECK-LABEL: @projections_become_ops
// UNFOLDED:    %[[T:.+]] = linalg.transpose ins(%arg0
// UNFOLDED:    %[[B:.+]] = linalg.broadcast ins(%arg1
// UNFOLDED:    linalg.sub ins(%[[B]], %[[T]]
func.func @projections_become_ops(%x: tensor<3x2xf32>, %b: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %b : tensor<3x2xf32>, tensor<3xf32>) outs(%y : tensor<2x3xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %difference = arith.subf %q, %p : f32
    linalg.yield %difference : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
