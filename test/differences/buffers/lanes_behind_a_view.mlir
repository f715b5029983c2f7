// DIFFERENCE: `-fold-memref-alias-ops` in mlir-opt moves a vector access behind a view even if its lanes then fall on other elements; pyopt leaves it.
// RUN: pyopt %s -fold-memref-alias-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -fold-memref-alias-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      vector.transfer_read %expand_shape
// CHECK:      vector.load %subview
// THEIRS-NOT: memref.expand_shape
// THEIRS-NOT: memref.subview
!rows = memref<2x4xi32, strided<[8, 1]>>
func.func @f(%flat: memref<8xi32>, %grid: memref<4x4xi32>, %pad: i32) -> (vector<4xi32>, vector<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %two = memref.expand_shape %flat [[0, 1]] output_shape [2, 4] : memref<8xi32> into memref<2x4xi32>
  %padded = vector.transfer_read %two[%c0, %c2], %pad : memref<2x4xi32>, vector<4xi32>
  %even = memref.subview %grid[0, 0] [2, 4] [2, 1] : memref<4x4xi32> to !rows
  %rows = vector.load %even[%c0, %c0] : !rows, vector<2x4xi32>
  return %padded, %rows : vector<4xi32>, vector<2x4xi32>
}
