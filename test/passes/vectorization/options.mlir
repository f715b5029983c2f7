// RUN: pyopt %s -linalg-vectorize="vector-sizes=4,8,2 op=linalg.matmul" --verify-semantics | FileCheck %s --check-prefix=MASKED
// RUN: pyopt %s -linalg-vectorize="vector-sizes=4,8,2 scalable-dims=1 contract" --verify-semantics | FileCheck %s --check-prefix=SCALABLE
// RUN: not pyopt %s -linalg-vectorize="vector-sizes=0" 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not pyopt %s -linalg-vectorize="vector-sizes=2 scalable-dims=1" 2>&1 | FileCheck %s --check-prefix=BEYOND

// MASKED:      linalg.fill
// MASKED:      %[[MASK:.+]] = vector.create_mask {{.*}} : vector<4x8x2xi1>
// MASKED-NEXT: vector.mask %[[MASK]] { vector.multi_reduction <add>
// SCALABLE-NOT: linalg.fill
// SCALABLE:     vector.contract {{.*}} : vector<4x2xf32>, vector<2x[8]xf32> into vector<4x[8]xf32>
// ZERO:   vector-sizes must be positive
// BEYOND: scalable-dims must be positions in vector-sizes
func.func @product(%a: tensor<3x2xf32>, %b: tensor<2x5xf32>) -> tensor<3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<3x5xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<3x5xf32>) -> tensor<3x5xf32>
  %r = linalg.matmul ins(%a, %b : tensor<3x2xf32>, tensor<2x5xf32>) outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
