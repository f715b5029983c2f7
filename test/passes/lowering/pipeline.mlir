// RUN: pyopt %s -test-lower-to-llvm | FileCheck %s
// RUN: pyopt %s -test-lower-to-llvm | pyopt-run - | FileCheck %s --check-prefix=RESULT

// CHECK: llvm.func @main() -> f32
// CHECK-NOT: unrealized_conversion_cast
// RESULT: f32 = 64.0
func.func @main() -> f32 {
  %zero = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %values = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %a = memref.alloc() : memref<2x2xf32>
  %c = memref.alloca() : memref<2x2xf32>
  vector.transfer_write %values, %a[%zero, %zero] : vector<2x2xf32>, memref<2x2xf32>
  memref.copy %a, %c : memref<2x2xf32> to memref<2x2xf32>
  linalg.matmul ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  %flat = memref.collapse_shape %c [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %all = vector.transfer_read %flat[%zero], %pad : memref<4xf32>, vector<4xf32>
  %sum = vector.reduction <add>, %all : vector<4xf32> into f32
  memref.dealloc %a : memref<2x2xf32>
  return %sum : f32
}
