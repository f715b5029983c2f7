func.func @sum(%x: tensor<?xf32>, %y: tensor<?xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %y : tensor<?xf32>, tensor<?xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

func.func @narrow(%n: index) -> index {
  %short = arith.index_cast %n : index to i16
  %back = arith.index_cast %short : i16 to index
  return %back : index
}

func.func @clear(%buffer: memref<?xi32>) {
  %zero = arith.constant 0 : i32
  linalg.fill ins(%zero : i32) outs(%buffer : memref<?xi32>)
  return
}

func.func @defines_more() -> tensor<2xi32> {
  %first = arith.constant dense<7> : tensor<1xi32>
  %empty = tensor.empty() : tensor<2xi32>
  %r = tensor.insert_slice %first into %empty[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @defines_less() -> tensor<2xi32> {
  %r = arith.constant dense<0> : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}

func.func @huge(%x: tensor<100000x100000xf32>) -> tensor<100000x100000xf32> {
  return %x : tensor<100000x100000xf32>
}
