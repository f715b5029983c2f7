// DIFFERENCE: Where fusion shrinks a buffer whose subscripts have several equal forms, pyopt may count from another of them than mlir-opt does.
// RUN: pyopt %s -affine-loop-fusion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.load %alloc[0, 0] : memref<1x1xi32>
// THEIRS: affine.store %{{.+}}, %alloc[0, 0] : memref<1x1xi32>
func.func @through_a_reshape(%a: memref<6xi32>, %b: memref<2x3xi32>) {
  %t = memref.alloc() : memref<2x3xi32>
  affine.for %k = 0 to 6 {
    %x = affine.load %a[%k] : memref<6xi32>
    affine.store %x, %t[%k floordiv 3, %k mod 3] : memref<2x3xi32>
  }
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %t[%i, %j] : memref<2x3xi32>
      affine.store %x, %b[%i, %j] : memref<2x3xi32>
    }
  }
  return
}
