// RUN: pyopt-run %s --entry=contraction | FileCheck %s --check-prefix=MATMUL
// RUN: pyopt-run %s --entry=window | FileCheck %s --check-prefix=WINDOW
// RUN: pyopt-run %s --entry=argmax | FileCheck %s --check-prefix=ARGMAX
// RUN: pyopt-run %s --entry=narrow_sum | FileCheck %s --check-prefix=NARROW
// RUN: pyopt-run %s --entry=running_sum --input='[1, 1, 1, 1]' | FileCheck %s --check-prefix=ALIAS
// RUN: pyopt-run %s --entry=packing | FileCheck %s --check-prefix=PACK
// RUN: pyopt-run %s --entry=softmax | FileCheck %s --check-prefix=SOFTMAX
// RUN: pyopt-run %s --entry=common_factor --input=inf --input='[1, 0]' --input=0 | FileCheck %s --check-prefix=FACTOR

// MATMUL: out0: tensor<2xi32> = [106 139]
func.func @contraction() -> tensor<2xi32> {
  %a = arith.constant dense<[[-6, 6], [3, 4]]> : tensor<2x2xi8>
  %x = arith.constant dense<[5, 6]> : tensor<2xi8>
  %y = arith.constant dense<100> : tensor<2xi32>
  %r = linalg.matvec ins(%a, %x : tensor<2x2xi8>, tensor<2xi8>) outs(%y : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// WINDOW: out0: tensor<3xf32> = [21. 32. 43.]
func.func @window() -> tensor<3xf32> {
  %x = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %w = arith.constant dense<[1.0, 10.0]> : tensor<2xf32>
  %y = arith.constant dense<0.0> : tensor<3xf32>
  %r = linalg.conv_1d ins(%x, %w : tensor<4xf32>, tensor<2xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// ARGMAX:      out0: tensor<2xi32> = [7 9]
// ARGMAX-NEXT: out1: tensor<2xindex> = [1 0]
func.func @argmax() -> (tensor<2xi32>, tensor<2xindex>) {
  %x = arith.constant dense<[[1, 7, 7], [9, 2, 3]]> : tensor<2x3xi32>
  %low = arith.constant dense<0> : tensor<2xi32>
  %none = tensor.empty() : tensor<2xindex>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%low, %none : tensor<2xi32>, tensor<2xindex>) {
  ^bb0(%element: i32, %best: i32, %where: index):
    %j = linalg.index 1 : index
    %wins = arith.cmpi sgt, %element, %best : i32
    %value = arith.select %wins, %element, %best : i32
    %place = arith.select %wins, %j, %where : index
    linalg.yield %value, %place : i32, index
  } -> (tensor<2xi32>, tensor<2xindex>)
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xindex>
}

// Each term is rounded away in turn; summing them first would give 2052.
// NARROW: out0: tensor<f16> = {{2.048e.03|2048.0}}
func.func @narrow_sum() -> tensor<f16> {
  %ones = arith.constant dense<1.0> : tensor<4xf16>
  %start = arith.constant dense<2048.0> : tensor<f16>
  %r = linalg.dot ins(%ones, %ones : tensor<4xf16>, tensor<4xf16>) outs(%start : tensor<f16>) -> tensor<f16>
  return %r : tensor<f16>
}

// Overlapping buffers are updated point by point.
// ALIAS: arg0: memref<4xi32> = [1 2 3 4]
func.func @running_sum(%x: memref<4xi32>) {
  %head = memref.subview %x[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %tail = memref.subview %x[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.add ins(%head, %tail : memref<3xi32, strided<[1]>>, memref<3xi32, strided<[1], offset: 1>>)
      outs(%tail : memref<3xi32, strided<[1], offset: 1>>)
  return
}

// PACK:      out0: tensor<8xi32> = [1 2 4 5 3 0 6 0]
// PACK-NEXT: out1: tensor<6xi32> = [1 2 3 4 5 6]
func.func @packing() -> (tensor<8xi32>, tensor<6xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant 0 : i32
  %tiles = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %x padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %plain = tensor.empty() : tensor<2x3xi32>
  %back = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %plain : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %a = tensor.collapse_shape %packed [[0, 1, 2]] : tensor<2x2x2xi32> into tensor<8xi32>
  %b = tensor.collapse_shape %back [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  return %a, %b : tensor<8xi32>, tensor<6xi32>
}

// SOFTMAX: out0: tensor<2xf32> = [0.5 0.5]
func.func @softmax() -> tensor<2xf32> {
  %x = arith.constant dense<1000.0> : tensor<2xf32>
  %y = tensor.empty() : tensor<2xf32>
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// A factor that all the terms share stays in each of them: inf * 0 is a NaN.
// FACTOR: out0: tensor<f32> = nan
func.func @common_factor(%a: tensor<f32>, %x: tensor<2xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a, %x : tensor<f32>, tensor<2xf32>) outs(%sum : tensor<f32>) {
  ^bb0(%factor: f32, %in: f32, %out: f32):
    %term = arith.mulf %factor, %in : f32
    %new = arith.addf %out, %term : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
