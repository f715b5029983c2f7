// DIFFERENCE: If one fusion shrinks several buffers, the order of their allocations varies from run to run in mlir-opt; in pyopt the last one stored to comes first.
// RUN: pyopt %s -affine-loop-fusion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.alloc() : memref<1xf32>
// CHECK-NEXT: memref.alloc() : memref<1xi32>
// THEIRS-DAG: memref.alloc() : memref<1xf32>
// THEIRS-DAG: memref.alloc() : memref<1xi32>
func.func @pair(%x: i32, %y: f32, %a: memref<4xi32>, %b: memref<4xf32>) {
  %s = memref.alloc() : memref<4xi32>
  %t = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to 4 {
    affine.store %x, %s[%i] : memref<4xi32>
    affine.store %y, %t[%i] : memref<4xf32>
  }
  affine.for %i = 0 to 4 {
    %0 = affine.load %s[%i] : memref<4xi32>
    %1 = affine.load %t[%i] : memref<4xf32>
    affine.store %0, %a[%i] : memref<4xi32>
    affine.store %1, %b[%i] : memref<4xf32>
  }
  return
}
