func.func @main() -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, i32, tensor<2xi16>,
                      complex<f64>, index, index, complex<f64>, complex<f64>, complex<f64>,
                      tensor<3xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c16 = arith.constant 16 : index

  %zeros = arith.constant dense<[0.0, -0.0, 0.0, -0.0]> : tensor<4xf32>
  %negative = arith.constant dense<-0.0> : tensor<4xf32>
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %low = arith.constant dense<-1.0> : tensor<f32>
  %high = arith.constant dense<1.0> : tensor<f32>
  %start = arith.constant dense<-0.0> : tensor<f32>
  %max = linalg.reduce { arith.maximumf } ins(%zeros : tensor<4xf32>) outs(%low : tensor<f32>) dimensions = [0]
  %min = linalg.reduce { arith.minnumf } ins(%zeros : tensor<4xf32>) outs(%high : tensor<f32>) dimensions = [0]
  %sum = linalg.reduce { arith.addf } ins(%negative : tensor<4xf32>) outs(%start : tensor<f32>) dimensions = [0]
  %dot = linalg.dot ins(%negative, %ones : tensor<4xf32>, tensor<4xf32>) outs(%start : tensor<f32>) -> tensor<f32>

  %signalling = arith.constant 0x7F800001 : i32
  %nan = arith.bitcast %signalling : i32 to f32
  %cell = memref.alloca() : memref<f32>
  memref.store %nan, %cell[] : memref<f32>
  %loaded = memref.load %cell[] : memref<f32>
  %bits = arith.bitcast %loaded : f32 to i32
  %words = arith.constant dense<[0x7F81, -1]> : tensor<2xi16>
  %nans = arith.bitcast %words : tensor<2xi16> to tensor<2xbf16>
  %back = tensor.bitcast %nans : tensor<2xbf16> to tensor<2xi16>

  %z = complex.constant [1000.0, 0.0] : complex<f64>
  %bytes = memref.alloc() : memref<32xi8>
  %both = memref.view %bytes[%c0][] : memref<32xi8> to memref<2xcomplex<f64>>
  %second = memref.view %bytes[%c16][] : memref<32xi8> to memref<1xcomplex<f64>>
  memref.store %z, %both[%c1] : memref<2xcomplex<f64>>
  %seen = memref.load %second[%c0] : memref<1xcomplex<f64>>
  %spread = memref.alloc()[%c5, %c3] : memref<4xf32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %spread
      : memref<4xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index

  %exp = complex.exp %z : complex<f64>
  %expm1 = complex.expm1 %z : complex<f64>
  %pow = complex.pow %z, %z : complex<f64>

  %repeated = tensor.extract_slice %zeros[1] [3] [%c0] : tensor<4xf32> to tensor<3xf32>
  %digits:2 = affine.delinearize_index %c5 into (1, 2) : index, index
  return %max, %min, %sum, %dot, %bits, %back, %seen, %offset, %stride, %exp, %expm1, %pow,
         %repeated, %digits#0
      : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, i32, tensor<2xi16>, complex<f64>,
        index, index, complex<f64>, complex<f64>, complex<f64>, tensor<3xf32>, index
}

func.func @returns_its_frame(%x: f32) -> memref<f32> {
  %cell = memref.alloca() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  return %cell : memref<f32>
}

func.func @reads_a_dead_frame(%x: f32) -> f32 {
  %cell = func.call @returns_its_frame(%x) : (f32) -> memref<f32>
  %r = memref.load %cell[] : memref<f32>
  return %r : f32
}

func.func @integer_softmax(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @never_steps() {
  affine.parallel (%i) = (0) to (4) step (0) {
  }
  return
}

func.func @first_digit(%x: index, %y: index) -> index {
  %r = affine.linearize_index disjoint [%x, %y] by (2, 4) : index
  return %r : index
}
