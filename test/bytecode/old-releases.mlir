// REQUIRES: mlir-opt-16, mlir-opt-19
// RUN: sed 's/maximumf/maxf/; s/ output_shape .*] :/ :/' %s | mlir-opt-16 --emit-bytecode | pyopt | FileCheck %s
// RUN: mlir-opt-19 %s --emit-bytecode | pyopt | FileCheck %s
// RUN: mlir-opt-19 %s --emit-bytecode --emit-bytecode-version=5 | pyopt | FileCheck %s
// RUN: mlir-opt-19 %s --emit-bytecode | pyopt --syntax=19 | mlir-opt-19

// CHECK-LABEL: @renamed
// CHECK:         arith.maximumf
// CHECK:         bufferization.to_buffer
func.func @renamed(%x: f32, %t: tensor<4xf32>) {
  %0 = arith.maximumf %x, %x : f32
  %1 = bufferization.to_memref %t : memref<4xf32>
  return
}

// CHECK-LABEL: @with_fewer_properties
// CHECK:         call @renamed
// CHECK:         memref.load
// CHECK:         linalg.matmul ins
// CHECK:         tensor.expand_shape {{.*}} output_shape [2, 2]
func.func @with_fewer_properties(%m: memref<4x4xf32>, %i: index, %x: f32, %t: tensor<4xf32>) {
  call @renamed(%x, %t) : (f32, tensor<4xf32>) -> ()
  %0 = memref.load %m[%i, %i] : memref<4x4xf32>
  linalg.matmul ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  %1 = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// CHECK-LABEL: @renumbered
// CHECK-SAME:    vector<2x[4]xf32>
// CHECK:         memref.atomic_rmw assign
func.func @renumbered(%m: memref<i32>, %x: i32, %v: vector<2x[4]xf32>) {
  %0 = memref.atomic_rmw assign %x, %m[] : (i32, memref<i32>) -> i32
  return
}
