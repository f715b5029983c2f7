// DIFFERENCE: mlir-opt takes two views of one buffer as independent; pyopt compares their elements.
// RUN: pyopt %s -affine-parallelize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-parallelize | FileCheck %s --check-prefix=THEIRS %}

// CHECK: affine.for
// THEIRS: affine.parallel
func.func @shift(%a: memref<5xi32>) {
  %next = memref.subview %a[1] [4] [1] : memref<5xi32> to memref<4xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<5xi32>
    affine.store %x, %next[%i] : memref<4xi32, strided<[1], offset: 1>>
  }
  return
}
