// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

!v = tensor<4xi32>
!m = tensor<2x2xi32>
!long = tensor<12xi32>

// CHECK-LABEL: func.func @rearranged_fill
// CHECK-SAME:    (%[[V:.+]]: i32, %{{.+}}: tensor<4xi32>, %[[A:.+]]: tensor<2x2xi32>, %[[B:.+]]: tensor<2x2xi32>, %[[C:.+]]: tensor<4xi32>)
// CHECK-NEXT:    %[[T:.+]] = linalg.fill ins(%[[V]] : i32) outs(%[[A]] :
// CHECK-NEXT:    %[[P:.+]] = linalg.fill ins(%[[V]] : i32) outs(%[[B]] :
// CHECK-NEXT:    %[[COPY:.+]] = linalg.fill ins(%[[V]] : i32) outs(%[[C]] :
// CHECK-NEXT:    return %[[T]], %[[P]], %[[COPY]], %[[V]]
func.func @rearranged_fill(%v: i32, %x: !v, %a: !m, %b: !m, %c: !v) -> (!m, !m, !v, i32) {
  %c1 = arith.constant 1 : index
  %fill = linalg.fill ins(%v : i32) outs(%x : !v) -> !v
  %square = tensor.expand_shape %fill [[0, 1]] output_shape [2, 2] : !v into !m
  %t = linalg.transpose ins(%square : !m) outs(%a : !m) permutation = [1, 0]
  %p = linalg.pack %fill inner_dims_pos = [0] inner_tiles = [2] into %b : !v -> !m
  %copy = linalg.copy ins(%fill : !v) outs(%c : !v) -> !v
  %element = tensor.extract %fill[%c1] : !v
  return %t, %p, %copy, %element : !m, !m, !v, i32
}

// CHECK-LABEL: func.func @concat_of_fills
// CHECK-NEXT:    %[[BOTH:.+]] = tensor.concat
// CHECK-NEXT:    linalg.fill ins(%{{.+}} : i32) outs(%[[BOTH]] : tensor<8xi32>)
func.func @concat_of_fills(%v: i32, %x: !v, %y: !v) -> tensor<8xi32> {
  %a = linalg.fill ins(%v : i32) outs(%x : !v) -> !v
  %b = linalg.fill ins(%v : i32) outs(%y : !v) -> !v
  %r = tensor.concat dim(0) %a, %b : (!v, !v) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @other_values_stay
// CHECK:         tensor.concat
// CHECK-NEXT:    linalg.pack
// CHECK-NEXT:    tensor.pad
func.func @other_values_stay(%v: i32, %w: i32, %x: !v, %tiles: tensor<2x3xi32>) -> (tensor<8xi32>, tensor<2x3xi32>, !long) {
  %a = linalg.fill ins(%v : i32) outs(%x : !v) -> !v
  %b = linalg.fill ins(%w : i32) outs(%x : !v) -> !v
  %both = tensor.concat dim(0) %a, %b : (!v, !v) -> tensor<8xi32>
  %pack = linalg.pack %a padding_value(%w : i32) inner_dims_pos = [0] inner_tiles = [3] into %tiles : !v -> tensor<2x3xi32>
  %pad = tensor.pad %a low[3] high[5] {
  ^bb0(%i: index):
    tensor.yield %w : i32
  } : !v to !long
  return %both, %pack, %pad : tensor<8xi32>, tensor<2x3xi32>, !long
}

// CHECK-LABEL: func.func @pad_of_fill
// CHECK-NEXT:    %[[EMPTY:.+]] = tensor.empty() : tensor<12xi32>
// CHECK-NEXT:    linalg.fill ins(%{{.+}} : i32) outs(%[[EMPTY]] :
// CHECK-NEXT:    return
func.func @pad_of_fill(%v: i32, %x: !v) -> !long {
  %fill = linalg.fill ins(%v : i32) outs(%x : !v) -> !v
  %pad = tensor.pad %fill low[3] high[5] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : !v to !long
  return %pad : !long
}

// CHECK-LABEL: func.func @copies_keep_their_conversion
// CHECK-SAME:    %[[OUT:[^:]+]]: tensor<4xi32>)
// CHECK-NEXT:    %[[BYTES:.+]] = linalg.fill
// CHECK-NEXT:    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%[[BYTES]] : tensor<4xi8>) outs(%[[OUT]] :
// DIFFERS: linalg/fills_and_copies
func.func @copies_keep_their_conversion(%byte: i8, %v: i32, %x: tensor<4xi8>, %out: !v) -> !v {
  %bytes = linalg.fill ins(%byte : i8) outs(%x : tensor<4xi8>) -> tensor<4xi8>
  %dead = linalg.fill ins(%v : i32) outs(%out : !v) -> !v
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : tensor<4xi8>) outs(%dead : !v) -> !v
  return %r : !v
}

// CHECK-LABEL: func.func @strided_insertion_of_a_pad
// CHECK-SAME:    %[[X:[^:]+]]: tensor<4xi32>,
// CHECK-NOT:     tensor.pad
// CHECK:         tensor.insert_slice %[[X]] into %{{.+}}[3] [4] [2]
// DIFFERS: linalg/fills_and_copies
func.func @strided_insertion_of_a_pad(%v: i32, %x: !v, %out: !long) -> !long {
  %fill = linalg.fill ins(%v : i32) outs(%out : !long) -> !long
  %pad = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : !v to tensor<5xi32>
  %r = tensor.insert_slice %pad into %fill[1] [5] [2] : tensor<5xi32> into !long
  return %r : !long
}

// CHECK-LABEL: func.func @border_over_an_earlier_insertion
// CHECK:         %[[PAD:.+]] = tensor.pad
// CHECK:         tensor.insert_slice %{{.+}} into %{{.+}}[8] [4] [1]
// CHECK:         tensor.insert_slice %[[PAD]] into %{{.+}}[3] [5] [1]
func.func @border_over_an_earlier_insertion(%v: i32, %x: !v, %out: !long) -> (!long, !long) {
  %fill = linalg.fill ins(%v : i32) outs(%out : !long) -> !long
  %pad = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : !v to tensor<5xi32>
  %first = tensor.insert_slice %x into %fill[0] [4] [1] : !v into !long
  %apart = tensor.insert_slice %pad into %first[7] [5] [1] : tensor<5xi32> into !long
  %overlapping = tensor.insert_slice %pad into %first[3] [5] [1] : tensor<5xi32> into !long
  return %apart, %overlapping : !long, !long
}
