// DIFFERENCE: mlir-opt keeps a nest that updates a buffer in place and repeats it in its consumer, so that the update happens twice; pyopt does not fuse them.
// RUN: pyopt %s -affine-loop-fusion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK: arith.addi
// CHECK-NOT: arith.addi
// THEIRS-COUNT-2: arith.addi
func.func @doubled(%a: memref<8xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  return
}
