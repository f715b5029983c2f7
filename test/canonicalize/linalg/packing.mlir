// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

!flat = tensor<8xi32>
!tiles = tensor<2x4xi32>
!any = tensor<?xi32>

// CHECK-LABEL: func.func @round_trips
// CHECK-SAME:    (%[[X:.+]]: tensor<8xi32>, %[[T:.+]]: tensor<2x4xi32>,
// CHECK-NEXT:    return %[[X]], %[[T]]
func.func @round_trips(%x: !flat, %t: !tiles, %v: i32) -> (!flat, !tiles) {
  %packed = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %t : !flat -> !tiles
  %x2 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %x : !tiles -> !flat
  %flat = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %x : !tiles -> !flat
  %t2 = linalg.pack %flat outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %t : !flat -> !tiles
  return %x2, %t2 : !flat, !tiles
}

// CHECK-LABEL: func.func @dynamic_round_trips
// CHECK-SAME:    (%[[X:.+]]: tensor<?xi32>, %{{.+}}: tensor<?x4xi32>, %[[OTHER:.+]]: tensor<?xi32>)
// CHECK:         %[[CUT:.+]] = linalg.unpack {{.+}} into %[[OTHER]]
// CHECK-NEXT:    return %[[X]], %[[CUT]]
// DIFFERS: linalg/slice_of_unpack
func.func @dynamic_round_trips(%x: !any, %t: tensor<?x4xi32>, %other: !any) -> (!any, !any) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !any
  %same = tensor.empty(%n) : !any
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %t : !any -> tensor<?x4xi32>
  %whole = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %same : tensor<?x4xi32> -> !any
  %cut = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %other : tensor<?x4xi32> -> !any
  return %whole, %cut : !any, !any
}

// CHECK-LABEL: func.func @splats
// CHECK:         %[[SEVENS:.+]] = arith.constant dense<7> : tensor<2x4xi32>
// CHECK:         %[[MIXED:.+]] = linalg.pack
// CHECK-NEXT:    return %[[SEVENS]], %[[MIXED]]
// DIFFERS: linalg/fills_and_copies
func.func @splats(%t: !tiles, %v: i32) -> (!tiles, !tiles) {
  %seven = arith.constant 7 : i32
  %x = arith.constant dense<7> : tensor<6xi32>
  %same = linalg.pack %x padding_value(%seven : i32) inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<6xi32> -> !tiles
  %mixed = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<6xi32> -> !tiles
  return %same, %mixed : !tiles, !tiles
}

// CHECK-LABEL: func.func @cast_gives_the_tile_size
// CHECK-NEXT:    linalg.unpack %{{.+}} inner_dims_pos = [0] inner_tiles = [4] into %{{.+}} {tag} : tensor<2x4xi32>
func.func @cast_gives_the_tile_size(%t: !tiles, %x: !flat) -> !flat {
  %c4 = arith.constant 4 : index
  %cast = tensor.cast %t : !tiles to tensor<2x?xi32>
  %r = linalg.unpack %cast inner_dims_pos = [0] inner_tiles = [%c4] into %x {tag} : tensor<2x?xi32> -> !flat
  return %r : !flat
}

// CHECK-LABEL: func.func @untiled_sizes_spread
// CHECK:         linalg.pack {{.+}} : tensor<3x8xi32> -> tensor<2x3x4xi32>
// CHECK:         linalg.unpack {{.+}} : tensor<2x3x4xi32> -> tensor<3x8xi32>
func.func @untiled_sizes_spread(%x: tensor<3x8xi32>, %t: tensor<2x?x4xi32>) -> (tensor<2x?x4xi32>, tensor<3x8xi32>) {
  %p = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %t : tensor<3x8xi32> -> tensor<2x?x4xi32>
  %u = linalg.unpack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %x : tensor<2x?x4xi32> -> tensor<3x8xi32>
  return %p, %u : tensor<2x?x4xi32>, tensor<3x8xi32>
}

// CHECK-LABEL: func.func @unpack_trims_and_overwrites
// CHECK-SAME:    %[[X:[^:]+]]: tensor<8xi32>,
// CHECK-NEXT:    %[[DEST:.+]] = tensor.extract_slice %[[X]][0] [5] [1]
// CHECK-NEXT:    %[[R:.+]] = linalg.unpack {{.+}} into %[[DEST]]
// CHECK-NEXT:    return %[[R]]
func.func @unpack_trims_and_overwrites(%t: !tiles, %x: !flat, %v: i32) -> tensor<5xi32> {
  %dead = linalg.fill ins(%v : i32) outs(%x : !flat) -> !flat
  %u = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %dead : !tiles -> !flat
  %r = tensor.extract_slice %u[0] [5] [1] : !flat to tensor<5xi32>
  return %r : tensor<5xi32>
}

// CHECK-LABEL: func.func @other_slices_stay
// CHECK-NEXT:    %[[A:.+]] = linalg.unpack
// CHECK-NEXT:    tensor.extract_slice %[[A]]
// CHECK-NEXT:    %[[B:.+]] = linalg.unpack
// CHECK-NEXT:    tensor.extract_slice %[[B]]
// CHECK-NEXT:    %[[C:.+]] = linalg.unpack
// CHECK-NEXT:    tensor.extract_slice %[[C]]
!packed = tensor<3x2x4xi32>
!rows = tensor<3x8xi32>
// DIFFERS: linalg/slice_of_unpack
func.func @other_slices_stay(%t: !packed, %x: !rows) -> (tensor<2x8xi32>, tensor<3x4xi32>, tensor<3x7xi32>) {
  %a = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %x : !packed -> !rows
  %untiled = tensor.extract_slice %a[0, 0] [2, 8] [1, 1] : !rows to tensor<2x8xi32>
  %b = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %x : !packed -> !rows
  %whole_tile = tensor.extract_slice %b[0, 0] [3, 4] [1, 1] : !rows to tensor<3x4xi32>
  %c = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %x : !packed -> !rows
  %shifted = tensor.extract_slice %c[0, 1] [3, 7] [1, 1] : !rows to tensor<3x7xi32>
  return %untiled, %whole_tile, %shifted : tensor<2x8xi32>, tensor<3x4xi32>, tensor<3x7xi32>
}

// CHECK-LABEL: func.func @guarded_slice_of_unpack
// CHECK:         %[[ALL:.+]] = linalg.unpack {{.*}} -> tensor<?xi32>
// CHECK:         scf.if
// CHECK-NEXT:      tensor.extract_slice %[[ALL]]
// DIFFERS: linalg/slice_of_unpack
func.func @guarded_slice_of_unpack(%tiles: tensor<2x4xi32>, %out: tensor<?xi32>, %other: tensor<7xi32>) -> tensor<7xi32> {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %all = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<2x4xi32> -> tensor<?xi32>
  %size = tensor.dim %out, %c0 : tensor<?xi32>
  %fits = arith.cmpi sge, %size, %c7 : index
  %r = scf.if %fits -> tensor<7xi32> {
    %front = tensor.extract_slice %all[0] [7] [1] : tensor<?xi32> to tensor<7xi32>
    scf.yield %front : tensor<7xi32>
  } else {
    scf.yield %other : tensor<7xi32>
  }
  return %r : tensor<7xi32>
}
