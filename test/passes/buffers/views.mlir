// RUN: pyopt %s -fold-memref-alias-ops --verify-semantics --explain 2>%t | FileCheck %s --check-prefixes=ALL,FOLD
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s -memref-expand -expand-strided-metadata --verify-semantics | FileCheck %s --check-prefixes=ALL,EXPAND

!grid = memref<4x8xi32>
!column = memref<4xi32, strided<[8], offset: 3>>

// ALL-LABEL: func.func @subview
// ALL-SAME:    (%[[M:[^:]+]]: memref<4x8xi32>, %[[I:[^:]+]]: index)
// FOLD:        memref.load %[[M]][%[[I]], %c3]
// EXPAND:      memref.reinterpret_cast %{{.+}} to offset: [3], sizes: [4], strides: [8]
func.func @subview(%m: !grid, %i: index) -> i32 {
  %column = memref.subview %m[0, 3] [4, 1] [1, 1] : !grid to !column
  %x = memref.load %column[%i] : !column
  return %x : i32
}

// ALL-LABEL: func.func @nested_subviews
// FOLD-NEXT:   memref.subview %{{.+}}[2, 3] [1, 2] [1, 1] : memref<4x8xi32> to
// EXPAND:      memref.reinterpret_cast %{{.+}} to offset: [19], sizes: [1, 2], strides: [8, 1]
func.func @nested_subviews(%m: !grid) -> memref<1x2xi32, strided<[8, 1], offset: 19>> {
  %outer = memref.subview %m[1, 1] [3, 6] [1, 1] : !grid to memref<3x6xi32, strided<[8, 1], offset: 9>>
  %inner = memref.subview %outer[1, 2] [1, 2] [1, 1] : memref<3x6xi32, strided<[8, 1], offset: 9>> to memref<1x2xi32, strided<[8, 1], offset: 19>>
  return %inner : memref<1x2xi32, strided<[8, 1], offset: 19>>
}

// ALL-LABEL: func.func @reshapes
// FOLD:        %[[AT:.+]]:2 = affine.delinearize_index %{{.+}} into (4, 8)
// FOLD-NEXT:   memref.load %{{.+}}[%[[AT]]#0, %[[AT]]#1]
// FOLD-NEXT:   affine.linearize_index disjoint {{.*}} by (2, 4)
// EXPAND:      sizes: [32], strides: [1]
// EXPAND:      sizes: [4, 2, 4], strides: [8, 4, 1]
func.func @reshapes(%m: !grid, %i: index) {
  %flat = memref.collapse_shape %m [[0, 1]] : !grid into memref<32xi32>
  %cube = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 4] : !grid into memref<4x2x4xi32>
  %x = memref.load %flat[%i] : memref<32xi32>
  memref.store %x, %cube[%i, %i, %i] : memref<4x2x4xi32>
  return
}

// ALL-LABEL: func.func @metadata
// FOLD:        return %c8
// EXPAND:      return %c8
func.func @metadata(%m: !grid) -> index {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : !grid -> memref<i32>, index, index, index, index, index
  return %strides#0 : index
}

// ALL-LABEL: func.func @reshape
// EXPAND:      memref.reinterpret_cast %{{.+}} to offset: [0], sizes: [2, 16], strides: [16, 1]
func.func @reshape(%m: !grid, %shape: memref<2xindex>) -> memref<2x16xi32> {
  %wide = memref.reshape %m(%shape) : (!grid, memref<2xindex>) -> memref<2x16xi32>
  return %wide : memref<2x16xi32>
}

// ALL-LABEL: func.func @vectors
// ALL-SAME:    (%[[M:[^:]+]]: memref<4x8xi32>
// FOLD:        %[[COLUMN:.+]] = memref.subview
// FOLD-NEXT:   vector.transfer_read %[[M]][%c0, %c3], {{.*}} permutation_map = #
// FOLD-NEXT:   vector.transfer_read %[[COLUMN]]
// FOLD:        vector.store %{{.+}}, %[[M]][
// WHY: it may reach beyond the end of the subview
func.func @vectors(%m: !grid, %i: index, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %column = memref.subview %m[0, 3] [4, 1] [1, 1] : !grid to !column
  %inside = vector.transfer_read %column[%c0], %pad {in_bounds = [true]} : !column, vector<4xi32>
  %padded = vector.transfer_read %column[%i], %pad : !column, vector<4xi32>
  %cube = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 4] : !grid into memref<4x2x4xi32>
  vector.store %inside, %cube[%c0, %c0, %c0] : memref<4x2x4xi32>, vector<4xi32>
  return %padded : vector<4xi32>
}
