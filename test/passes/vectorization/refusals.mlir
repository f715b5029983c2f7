// RUN: pyopt %s -linalg-vectorize="op=linalg.generic,linalg.abs,linalg.copy,linalg.conv_2d,linalg.conv_1d,linalg.softmax,tensor.pad,tensor.insert_slice" --verify-diagnostics -o %t

func.func @sizes_and_types(%x: tensor<?xf32>, %none: tensor<0xf32>, %z: tensor<2xcomplex<f32>>) {
  // expected-remark @below {{not vectorized: a dynamic size has no known bound}}
  %0 = linalg.abs ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  // expected-remark @below {{not vectorized: an operand has no elements}}
  %1 = linalg.abs ins(%none : tensor<0xf32>) outs(%none : tensor<0xf32>) -> tensor<0xf32>
  // expected-remark @below {{not vectorized: a vector cannot hold an operand's elements}}
  %2 = linalg.copy ins(%z : tensor<2xcomplex<f32>>) outs(%z : tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return
}

func.func @other_ops(%x: tensor<4x4xf32>, %k: tensor<2x2xf32>, %out: tensor<3x3xf32>) {
  // expected-remark @below {{not vectorized: only a window that slides in one dimension}}
  %0 = linalg.conv_2d ins(%x, %k : tensor<4x4xf32>, tensor<2x2xf32>) outs(%out : tensor<3x3xf32>) -> tensor<3x3xf32>
  // expected-remark @below {{not vectorized: linalg.softmax cannot be vectorized}}
  %1 = linalg.softmax dimension(1) ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{not vectorized: the slice is strided}}
  %2 = tensor.insert_slice %k into %x[0, 0] [2, 2] [2, 1] : tensor<2x2xf32> into tensor<4x4xf32>
  // expected-remark @below {{not vectorized: the border is not of one value}}
  %3 = tensor.pad %k low[0, 0] high[1, 1] {
  ^bb0(%i: index, %j: index):
    %v = tensor.extract %x[%i, %j] : tensor<4x4xf32>
    tensor.yield %v : f32
  } : tensor<2x2xf32> to tensor<3x3xf32>
  return
}

func.func @diagonal(%x: tensor<4x4xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{not vectorized: a subscript is neither a loop of its own nor 0}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4x4xi32>) outs(%out : tensor<4xi32>) {
  ^bb0(%a: i32, %old: i32):
    %v = arith.addi %a, %old : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @difference(%x: tensor<4x4xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{not vectorized: a reduction is not by one op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xi32>) outs(%out : tensor<4xi32>) {
  ^bb0(%a: i32, %old: i32):
    %v = arith.subi %old, %a : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @race(%x: tensor<4x4xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{not vectorized: several parallel iterations write one element}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xi32>) outs(%out : tensor<4xi32>) {
  ^bb0(%a: i32, %old: i32):
    %v = arith.addi %old, %a : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @call(%x: tensor<4x4xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{not vectorized: func.call has no form on vectors}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xi32>) outs(%out : tensor<4xi32>) {
  ^bb0(%a: i32, %old: i32):
    %v = func.call @g(%a) : (i32) -> i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func private @g(i32) -> i32
