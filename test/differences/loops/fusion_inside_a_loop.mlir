// DIFFERENCE: Inside another affine loop, mlir-opt leaves many nests apart that it would fuse elsewhere, and shrinks buffers less; pyopt fuses alike at every depth.
// RUN: pyopt %s -affine-loop-fusion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK-LABEL:    func.func @rows
// CHECK-COUNT-2:    affine.for
// CHECK-NOT:        affine.for
// THEIRS-LABEL:   func.func @rows
// THEIRS-COUNT-3:   affine.for
func.func @rows(%a: memref<2x4xi32>, %b: memref<2x4xi32>, %v: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      affine.store %v, %a[%i, %j] : memref<2x4xi32>
    }
    affine.for %j = 0 to 4 {
      %x = affine.load %a[%i, %j] : memref<2x4xi32>
      affine.store %x, %b[%i, %j] : memref<2x4xi32>
    }
  }
  return
}

// CHECK-LABEL:  func.func @scratch_row
// CHECK:          memref.alloc() : memref<1xi32>
// THEIRS-LABEL: func.func @scratch_row
// THEIRS:         memref.alloc() : memref<4xi32>
func.func @scratch_row(%b: memref<2x4xi32>, %v: i32) {
  affine.for %i = 0 to 2 {
    %t = memref.alloc() : memref<4xi32>
    affine.for %j = 0 to 4 {
      affine.store %v, %t[%j] : memref<4xi32>
    }
    affine.for %j = 0 to 4 {
      %x = affine.load %t[%j] : memref<4xi32>
      affine.store %x, %b[%i, %j] : memref<2x4xi32>
    }
  }
  return
}
