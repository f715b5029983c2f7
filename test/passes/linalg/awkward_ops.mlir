// RUN: pyopt %s -linalg-tile=tile-sizes=2 --verify-semantics | FileCheck %s --check-prefix=TILE
// RUN: pyopt %s -linalg-tile="tile-sizes=2 op=tensor.pad" --verify-semantics | FileCheck %s --check-prefix=BORDER
// RUN: pyopt %s -linalg-pad="op=linalg.add multiple-of=4,4" 2>&1 | FileCheck %s --check-prefix=PAD

// TILE-LABEL: func.func @one_op_inside_another
// TILE:         scf.for
// TILE:           linalg.map
// TILE:             scf.for
// TILE:               linalg.map
func.func @one_op_inside_another(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %r = linalg.map outs(%x : tensor<4xf32>) (%old: f32) {
    %row = linalg.map outs(%y : tensor<4xf32>) (%older: f32) {
      linalg.yield %old : f32
    }
    %element = tensor.extract %row[%c1] : tensor<4xf32>
    linalg.yield %element : f32
  }
  return %r : tensor<4xf32>
}

// BORDER-LABEL: func.func @size_known_but_not_in_the_type
// BORDER:         scf.for {{.*}} -> (tensor<5x?xf32>)
func.func @size_known_but_not_in_the_type(%x: tensor<4x3xf32>, %filler: f32) -> tensor<5x?xf32> {
  %c2 = arith.constant 2 : index
  %padded = tensor.pad %x low[1, 0] high[0, %c2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %filler : f32
  } : tensor<4x3xf32> to tensor<5x?xf32>
  return %padded : tensor<5x?xf32>
}

// PAD: remark: not padded: a result has no elements
func.func @no_elements(%x: tensor<3x0xf32>) -> tensor<3x0xf32> {
  %r = linalg.add ins(%x, %x : tensor<3x0xf32>, tensor<3x0xf32>) outs(%x : tensor<3x0xf32>) -> tensor<3x0xf32>
  return %r : tensor<3x0xf32>
}
