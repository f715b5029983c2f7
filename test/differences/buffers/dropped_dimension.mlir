// DIFFERENCE: Where a subview with unknown strides drops one of several unit dimensions, mlir-opt may move an index to the wrong dimension; pyopt goes by the sizes.
// RUN: pyopt %s -fold-memref-alias-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -fold-memref-alias-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  memref.load %{{.+}}[%c0, %arg1, %c0, %arg2]
// THEIRS: memref.load %{{.+}}[%c0, %c0, %arg1, %arg2]
!whole = memref<2x4x2x4xi32, strided<[?, ?, ?, ?], offset: ?>>
!part = memref<1x4x4xi32, strided<[?, ?, ?], offset: ?>>
func.func @f(%m: !whole, %i: index, %j: index) -> i32 {
  %c0 = arith.constant 0 : index
  %part = memref.subview %m[0, 0, 0, 0] [1, 4, 1, 4] [1, 1, 1, 1] : !whole to !part
  %x = memref.load %part[%c0, %i, %j] : !part
  return %x : i32
}
