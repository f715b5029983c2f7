// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @map_count(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_rank(%a: memref<4x4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4x4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_symbols(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @unsized_loop(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0) -> (d0 * 2, 0))}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (0)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @loop_count(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @sizes_differ(%a: memref<4xf32>, %out: memref<5xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @past_the_end(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 5, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @before_the_start(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @unknown_iterator(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @tensor_and_buffer(%a: tensor<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @missing_result(%a: tensor<4xf32>, %out: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @result_type(%a: tensor<4xf32>, %out: tensor<4xf32>) {
  // expected-error @+1 {{expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return
}

// -----

func.func @argument_count(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @argument_type(%a: memref<4xi8>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected type of bb argument #0 ('f32') to match element or self type of the corresponding operand ('i8')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xi8>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @yield_count(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @+1 {{expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
    linalg.yield
  }
  return
}

// -----

func.func @yield_type(%a: memref<4xi8>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xi8>) outs(%out : memref<4xf32>) {
  ^bb0(%x: i8, %y: f32):
    // expected-error @+1 {{type of yield operand 1 ('i8') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
    linalg.yield %x : i8
  }
  return
}

// -----

func.func @index_of_no_loop(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @index_outside() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %i = linalg.index 0 : index
  return
}

// -----

func.func @operand_count(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.add ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{[parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  return
}

// -----

func.func @mixed_domains(%a: memref<4xf32>, %b: memref<4xi32>, %out: memref<4xf32>) {
  // expected-error @+1 {{Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xi32>) outs(%out : memref<4xf32>)
  return
}

// -----

func.func @integer_exp(%a: memref<4xi32>, %out: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%a : memref<4xi32>) outs(%out : memref<4xi32>)
  return
}

// -----

func.func @boolean_sub(%a: memref<4xi1>, %b: memref<4xi1>, %out: memref<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%a, %b : memref<4xi1>, memref<4xi1>) outs(%out : memref<4xi1>)
  return
}

// -----

func.func @fill_with_buffer(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%a : memref<4xf32>) outs(%out : memref<4xf32>)
  return
}

// -----

func.func @fill_type(%a: f64, %out: memref<4xf32>) {
  // expected-error @+1 {{expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%a : f64) outs(%out : memref<4xf32>)
  return
}

// -----

func.func @stride_count(%a: memref<?x?x?xf32>, %b: memref<?xf32>, %out: memref<?x?x?xf32>) {
  // expected-error @+1 {{'linalg.pooling_nwc_sum' op attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%out : memref<?x?x?xf32>)
  return
}

// -----

func.func @zero_stride(%a: memref<?x?x?xf32>, %b: memref<?xf32>, %out: memref<?x?x?xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.pooling_nwc_sum {strides = dense<0> : tensor<1xi64>} ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%out : memref<?x?x?xf32>)
  return
}

// -----

func.func @matmul_foreign_loop(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %out: memref<?x?xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%out : memref<?x?xf32>)
  return
}

// -----

func.func @matmul_broadcast(%a: memref<?xf32>, %b: memref<?x?xf32>, %out: memref<?x?xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<?xf32>, memref<?x?xf32>) outs(%out : memref<?x?xf32>)
  return
}

// -----

func.func @batch_not_first(%a: memref<?x?x?xf32>, %b: memref<?x?x?xf32>, %out: memref<?x?x?xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%out : memref<?x?x?xf32>)
  return
}

// -----

func.func @batch_output(%a: memref<?x?x?xf32>, %b: memref<?x?x?xf32>, %out: memref<?x?x?xf32>) {
  // expected-error @+1 {{Invalid output map result dimension.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%out : memref<?x?x?xf32>)
  return
}

// -----

func.func @contract_lone_loop(%a: memref<?x?xf32>, %b: memref<?xf32>, %out: memref<?x?xf32>) {
  // expected-error @+1 {{iteration space dim at index 2 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<?x?xf32>, memref<?xf32>) outs(%out : memref<?x?xf32>)
  return
}

// -----

func.func @contract_nothing(%a: memref<?xf32>, %b: memref<?xf32>, %out: memref<?xf32>) {
  // expected-error @+1 {{do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%out : memref<?xf32>)
  return
}

// -----

func.func @map_shapes(%a: memref<4xf32>, %out: memref<5xf32>) {
  // expected-error @+1 {{expected shape of input (4) to match shape of output (5)}}
  linalg.map { math.exp } ins(%a : memref<4xf32>) outs(%out : memref<5xf32>)
  return
}

// -----

func.func @reduce_order(%a: memref<?x?xf32>, %out: memref<f32>) {
  // expected-error @+1 {{attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order}}
  linalg.reduce { arith.addf } ins(%a : memref<?x?xf32>) outs(%out : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_range(%a: memref<?x?xf32>, %out: memref<?xf32>) {
  // expected-error @+1 {{dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%a : memref<?x?xf32>) outs(%out : memref<?xf32>) dimensions = [2]
  return
}

// -----

func.func @reduce_shape(%a: memref<2x3xf32>, %out: memref<2xf32>) {
  // expected-error @+1 {{init dimensions [2] doesn't match input dimensions after reduction [3]}}
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%out : memref<2xf32>) dimensions = [0]
  return
}

// -----

func.func @no_permutation(%a: memref<?x?xf32>, %out: memref<?x?xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%a : memref<?x?xf32>) outs(%out : memref<?x?xf32>) permutation = [1, 1]
  return
}

// -----

func.func @transposed_shape(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  // expected-error @+1 {{dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = 3}}
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_rank(%a: memref<?xf32>, %out: memref<?x?x?xf32>) {
  // expected-error @+1 {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 3}}
  linalg.broadcast ins(%a : memref<?xf32>) outs(%out : memref<?x?x?xf32>) dimensions = [0]
  return
}

// -----

func.func @broadcast_shape(%a: memref<3xf32>, %out: memref<3x2xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 3, init: 2}}
  linalg.broadcast ins(%a : memref<3xf32>) outs(%out : memref<3x2xf32>) dimensions = [0]
  return
}

// -----

func.func @zero_tile(%a: tensor<8xf32>, %out: tensor<2x4xf32>, %pad: i8) {
  // expected-error @+1 {{invalid zero tile factor}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %out : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @tiled_dim(%a: tensor<8xf32>, %out: tensor<2x4xf32>, %pad: i8) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %r = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %out : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @packed_rank(%a: tensor<8xf32>, %out: tensor<4xf32>, %pad: i8) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 1 != 2}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<8xf32> -> tensor<4xf32>
  return
}

// -----

func.func @tile_size(%a: tensor<8xf32>, %out: tensor<4x2xf32>, %pad: i8) {
  // expected-error @+1 {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @tile_count(%a: tensor<3x4xf32>, %out: tensor<8xf32>, %pad: i8) {
  // expected-error @+1 {{expected 'tensor<2x4xf32>' for the packed domain value, got 'tensor<3x4xf32>'}}
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<3x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @partial_tile(%a: tensor<7xf32>, %out: tensor<2x4xf32>, %pad: i8) {
  // expected-error @+1 {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @padding_type(%a: tensor<7xf32>, %out: tensor<2x4xf32>, %pad: i8) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'i8'}}
  %r = linalg.pack %a padding_value(%pad : i8) inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @softmax_dimension(%a: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%a : memref<4xf32>) outs(%out : memref<4xf32>)
  return
}

// -----

func.func @softmax_shape(%a: memref<4xf32>, %out: memref<5xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%out : memref<5xf32>)
  return
}

// -----

func.func @winograd_filter(%a: tensor<1x2x3x1xf32>, %out: tensor<4x4x1x1xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  linalg.winograd_filter_transform fmr(F_2_3) ins(%a : tensor<1x2x3x1xf32>) outs(%out : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @traits_are_checked_before_what_follows() {
  // expected-error @+1 {{custom op 'linalg.generic' invalid kind of attribute specified}}
  linalg.generic ["parallel"] return
}
