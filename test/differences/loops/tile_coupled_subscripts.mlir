// DIFFERENCE: Where one loop moves two subscripts of an access, mlir-opt counts a whole dimension of the buffer towards `cache-size`; pyopt counts the box that is touched, and so may pick other tile sizes.
// RUN: pyopt %s -affine-loop-tile=cache-size=1 --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-tile=cache-size=1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.for %{{.+}} = 0 to 8 {
// THEIRS: affine.for %{{.+}} = 0 to 8 step 2 {
func.func @diagonal(%a: memref<64x64xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i, %i] : memref<64x64xi32>
  }
  return
}
