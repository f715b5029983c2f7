// DIFFERENCE: mlir-opt fuses a part of a producer whose stores may touch one element; pyopt refuses to reorder such stores, even if that element is never read.
// RUN: pyopt %s -affine-loop-fusion --explain 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK: declined fuse_producer {{.*}} may touch one element
// CHECK-COUNT-2: = 0 to 16
// THEIRS: = 0 to 16
// THEIRS-NOT: = 0 to 16
func.func @reads_beside_the_overlap(%out: memref<16x8xf32>, %x: f32, %y: f32) {
  %rows = memref.alloc() : memref<16x8xf32>
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 8 {
      affine.store %x, %rows[%i, %j] : memref<16x8xf32>
    }
    affine.for %j = 5 to 8 {
      affine.store %y, %rows[%i, %j] : memref<16x8xf32>
    }
  }
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 4 {
      %v = affine.load %rows[%i, %j] : memref<16x8xf32>
      affine.store %v, %out[%i, %j] : memref<16x8xf32>
    }
  }
  return
}
