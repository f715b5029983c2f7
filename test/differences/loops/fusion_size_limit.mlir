// DIFFERENCE: mlir-opt fuses nests of any size; pyopt stops at a size beyond which its checks would take more than linear time.
// DEFINE: %{unroll} = pyopt %s -affine-loop-unroll=unroll-factor=-1
// RUN: %{unroll} | pyopt -affine-loop-fusion --explain 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ %{unroll} | mlir-opt-22 -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK: declined fuse_producer {{.*}} the fused nest would have too many loads and stores
// THEIRS: affine.for
// THEIRS-NOT: affine.for
func.func @long_rows(%a: memref<4x24xi32>, %b: memref<4x24xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 24 {
      affine.store %x, %a[%i, %j] : memref<4x24xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 2 {
      %y = affine.load %a[%i, %j] : memref<4x24xi32>
      affine.store %y, %b[%i, %j] : memref<4x24xi32>
    }
  }
  return
}
