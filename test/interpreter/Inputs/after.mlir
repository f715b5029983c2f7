// The same sum, from the last term to the first.
func.func @sum(%x: tensor<?xf32>, %y: tensor<?xf32>, %start: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %first = tensor.extract %start[] : tensor<f32>
  %total = scf.for %k = %c0 to %n step %c1 iter_args(%so_far = %first) -> f32 {
    %i = affine.apply affine_map<(k)[n] -> (n - 1 - k)>(%k)[%n]
    %a = tensor.extract %x[%i] : tensor<?xf32>
    %b = tensor.extract %y[%i] : tensor<?xf32>
    %term = arith.mulf %a, %b : f32
    %next = arith.addf %so_far, %term : f32
    scf.yield %next : f32
  }
  %r = tensor.from_elements %total : tensor<f32>
  return %r : tensor<f32>
}

// Wrong only beyond 16 bits.
func.func @narrow(%n: index) -> index {
  return %n : index
}

// Wrong only where 4 does not divide the size.
func.func @clear(%buffer: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %buffer, %c0 : memref<?xi32>
  %whole = affine.apply affine_map<()[n] -> (n floordiv 4 * 4)>()[%n]
  scf.for %i = %c0 to %whole step %c4 {
    %tile = memref.subview %buffer[%i] [4] [1] : memref<?xi32> to memref<4xi32, strided<[1], offset: ?>>
    linalg.fill ins(%zero : i32) outs(%tile : memref<4xi32, strided<[1], offset: ?>>)
  }
  return
}

func.func @defines_more() -> tensor<2xi32> {
  %r = arith.constant dense<7> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @defines_less() -> tensor<2xi32> {
  %r = tensor.empty() : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @endless() {
  return
}

func.func @huge(%x: tensor<100000x100000xf32>) -> tensor<100000x100000xf32> {
  return %x : tensor<100000x100000xf32>
}
