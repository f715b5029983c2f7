// DIFFERENCE: mlir-opt's estimate of a fusion's cost overflows if a nest runs about 2^63 ops, which may change the depth that it picks; pyopt's is exact.
// RUN: pyopt %s -affine-loop-fusion | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK:        affine.for %{{.+}} = 0 to 1073741824
// CHECK-NEXT:   affine.store
// THEIRS:       affine.for %{{.+}} = 0 to 1073741824
// THEIRS-NEXT:  affine.for %{{.+}} = 0 to 1073741824
// THEIRS-NEXT:  affine.store
func.func @endless(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %a[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 1073741824 {
      affine.for %k = 0 to 1073741824 {
        %y = affine.load %a[%i] : memref<4xi32>
        affine.store %y, %b[%i] : memref<4xi32>
      }
    }
  }
  return
}
