// RUN: pyopt-run %s --entry=slices | FileCheck %s --check-prefix=SLICES
// RUN: pyopt-run %s --entry=padding | FileCheck %s --check-prefix=PAD
// RUN: pyopt-run %s --entry=indexed | FileCheck %s --check-prefix=INDEXED
// RUN: pyopt-run %s --entry=views | FileCheck %s --check-prefix=VIEWS
// RUN: pyopt-run %s --entry=counter --input='[5, 6]' | FileCheck %s --check-prefix=COUNTER

// What was never written is shown as `--`.
// SLICES:      out0: tensor<2xi32> = [4 6]
// SLICES-NEXT: out1: tensor<6xi32> = [-- 4 -- -- 6 --]
func.func @slices() -> (tensor<2xi32>, tensor<6xi32>) {
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %ends = tensor.extract_slice %all[1, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
  %blank = tensor.empty() : tensor<2x3xi32>
  %column = tensor.insert_slice %ends into %blank[0, 1] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
  %flat = tensor.collapse_shape %column [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  return %ends, %flat : tensor<2xi32>, tensor<6xi32>
}

// PAD: out0: tensor<7xindex> = [0 9 9 3 4 9 9]
func.func @padding() -> tensor<7xindex> {
  %nine = arith.constant 9 : index
  %source = tensor.splat %nine : tensor<2xindex>
  %padded = tensor.pad %source low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<5xindex>
  %joined = tensor.concat dim(0) %padded, %source : (tensor<5xindex>, tensor<2xindex>) -> tensor<7xindex>
  return %joined : tensor<7xindex>
}

// INDEXED:      out0: tensor<2xindex> = [9 1]
// INDEXED-NEXT: out1: tensor<4xindex> = [9 1 1 9]
func.func @indexed() -> (tensor<2xindex>, tensor<4xindex>) {
  %squares = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %from = arith.constant dense<[[3], [1]]> : tensor<2x1xindex>
  %picked = tensor.gather %squares[%from] gather_dims([0]) : (tensor<4xindex>, tensor<2x1xindex>) -> tensor<2xindex>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xindex>
  %put = tensor.scatter %picked into %squares[%to] scatter_dims([0]) unique : (tensor<2xindex>, tensor<4xindex>, tensor<2x1xindex>) -> tensor<4xindex>
  return %picked, %put : tensor<2xindex>, tensor<4xindex>
}

memref.global "private" @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

// A store through a view changes what it is a view of.
// VIEWS:      out0: tensor<6xi32> = [1 2 3 4 0 6]
// VIEWS-NEXT: out1: index = 3
func.func @views() -> (tensor<6xi32>, index) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  %column = memref.subview %table[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  memref.store %zero, %column[%c1] : memref<2xi32, strided<[3], offset: 1>>
  %flat = memref.collapse_shape %table [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %contents = bufferization.to_tensor %flat : memref<6xi32> to tensor<6xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : memref<2xi32, strided<[3], offset: 1>> -> memref<i32>, index, index, index
  return %contents, %stride : tensor<6xi32>, index
}

// COUNTER:      out0: i32 = 6
// COUNTER-NEXT: arg0: memref<?xi32> = [ 5 16]
func.func @counter(%buffer: memref<?xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %ten = arith.constant 10 : i32
  %old = memref.atomic_rmw addi %ten, %buffer[%c1] : (i32, memref<?xi32>) -> i32
  return %old : i32
}

// RUN: pyopt-run %s --entry=transfers --input='[[1, 2], [3, 4]]' | FileCheck %s --check-prefix=DMA
// DMA: out0: memref<4xi32> = [2 3 -- 4]
func.func @transfers(%source: memref<2x2xi32>) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %target = memref.alloc() : memref<4xi32>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %source[%c0, %c1], %target[%c0], %c2, %tag[%c0] : memref<2x2xi32>, memref<4xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  affine.dma_start %source[1, 1], %target[3], %tag[0], %c1 : memref<2x2xi32>, memref<4xi32>, memref<1xi32>
  affine.dma_wait %tag[0], %c1 : memref<1xi32>
  return %target : memref<4xi32>
}
