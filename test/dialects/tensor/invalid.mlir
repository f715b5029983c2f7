// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @cast_of_other_size(%t: tensor<1xf32>) {
  // expected-error @below {{operand type 'tensor<1xf32>' and result type 'tensor<2xf32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<1xf32> to tensor<2xf32>
  return
}

// -----

func.func @cast_of_other_element(%t: tensor<*xf32>) {
  // expected-error @below {{operand type 'tensor<*xf32>' and result type 'tensor<2xi32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<*xf32> to tensor<2xi32>
  return
}

// -----

func.func @cast_of_scalar(%t: f32) {
  // expected-error @below {{invalid kind of type specified}}
  %0 = tensor.cast %t : f32 to tensor<2xf32>
  return
}

// -----

func.func @bitcast_of_other_width(%t: tensor<2xf32>) {
  // expected-error @below {{operand type 'tensor<2xf32>' and result type 'tensor<2xi8>' are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<2xf32> to tensor<2xi8>
  return
}

// -----

func.func @bitcast_of_index(%t: tensor<2xindex>) {
  // expected-error @below {{operand #0 must be tensor of signless integer or unsigned integer or signed integer or floating-point values, but got 'tensor<2xindex>'}}
  %0 = tensor.bitcast %t : tensor<2xindex> to tensor<2xi64>
  return
}

// -----

func.func @dim_without_dimensions(%t: tensor<f32>, %i: index) {
  // expected-error @below {{operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @dim_of_memref(%t: memref<2xf32>, %i: index) {
  // expected-error @below {{invalid kind of type specified}}
  %0 = tensor.dim %t, %i : memref<2xf32>
  return
}

// -----

func.func @rank_of_scalar(%t: f32) {
  // expected-error @below {{operand #0 must be tensor of any type values, but got 'f32'}}
  %0 = "tensor.rank"(%t) : (f32) -> index
  return
}

// -----

func.func @empty_without_size() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @empty_without_rank() {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.empty() : tensor<*xf32>
  return
}

// -----

func.func @empty_memref() {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor, but found 'memref<2xf32>'}}
  %0 = tensor.empty() : memref<2xf32>
  return
}

// -----

func.func @splat_with_extra_size(%x: f32, %n: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.splat %x[%n] : tensor<2xf32>
  return
}

// -----

func.func @splat_of_other_element(%x: f32) {
  // expected-error @below {{failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%x) : (f32) -> tensor<2xi32>
  return
}

// -----

func.func @splat_to_vector(%x: f32) {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor, but found 'vector<2xf32>'}}
  %0 = tensor.splat %x : vector<2xf32>
  return
}

// -----

func.func @too_few_elements(%x: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @too_few_generic_elements(%x: f32) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @elements_of_dynamic_tensor(%x: f32) {
  // expected-error @below {{'result' must be statically shaped tensor of any type values, but got 'tensor<?xf32>'}}
  %0 = tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @elements_of_unranked_tensor(%x: f32) {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.from_elements %x : tensor<*xf32>
  return
}

// -----

func.func @generate_without_size(%x: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @generate_with_integer_argument(%x: f32) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @generate_with_too_few_arguments(%x: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @generate_other_element(%x: f32) {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xi32>
  return
}

// -----

func.func @generate_without_yield() {
  // expected-error @below {{requires a single operand}}
  %0 = tensor.generate {
  ^bb0(%i: index):
  } : tensor<2xi32>
  return
}

// -----

func.func @generate_ending_in_return() {
  %0 = tensor.generate {
  ^bb0(%i: index):
    // expected-error @below {{expects parent op 'func.func'}}
    func.return
  } : tensor<2xi32>
  return
}

// -----

func.func @concat_of_nothing() {
  // expected-error @below {{requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @concat_of_other_rank(%t: tensor<2xf32>) {
  // expected-error @below {{rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %t : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @concat_of_other_element(%t: tensor<2xf32>) {
  // expected-error @below {{inputs and result element type must match}}
  %0 = tensor.concat dim(0) %t : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @concat_beyond_rank(%t: tensor<2xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %t : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @concat_of_unequal_sides(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @concat_with_wrong_total(%t: tensor<2xf32>) {
  // expected-error @below {{result type 'tensor<5xf32>'does not match inferred shape 'tensor<4xf32>' static sizes}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @concat_with_too_few_types(%t: tensor<2xf32>) {
  // expected-error @below {{number of operands and types do not match: got 2 operands and 1 types}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @extract_with_too_few_indices(%t: tensor<2xf32>) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[] : tensor<2xf32>
  return
}

// -----

func.func @extract_other_element(%t: tensor<f32>) {
  // expected-error @below {{failed to verify that result type matches element type of tensor}}
  %0 = "tensor.extract"(%t) : (tensor<f32>) -> i32
  return
}

// -----

func.func @extract_without_rank(%t: tensor<*xf32>) {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor, but found 'tensor<*xf32>'}}
  %0 = tensor.extract %t[] : tensor<*xf32>
  return
}

// -----

func.func @insert_with_too_few_indices(%x: f32, %t: tensor<2xf32>) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %x into %t[] : tensor<2xf32>
  return
}

// -----

func.func @insert_other_element(%x: i32, %t: tensor<f32>) {
  // expected-error @below {{failed to verify that scalar type matches element type of dest}}
  %0 = "tensor.insert"(%x, %t) : (i32, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @insert_changing_type(%x: f32, %t: tensor<f32>) {
  // expected-error @below {{failed to verify that result type matches type of dest}}
  %0 = "tensor.insert"(%x, %t) : (f32, tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @gather_no_dims(%t: tensor<4x5xf32>, %c: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims must be non-empty}}
  %0 = tensor.gather %t[%c] gather_dims([]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @gather_too_many_dims(%t: tensor<4xf32>, %c: tensor<3x2xindex>) {
  // expected-error @below {{gather_dims overflow source rank}}
  %0 = tensor.gather %t[%c] gather_dims([0, 1]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_with_longer_coordinates(%t: tensor<4xf32>, %c: tensor<3x2xindex>) {
  // expected-error @below {{gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_negative_dim(%t: tensor<4xf32>, %c: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims value must be non-negative}}
  %0 = tensor.gather %t[%c] gather_dims([-1]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_beyond_rank(%t: tensor<4xf32>, %c: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%c] gather_dims([1]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_unordered_dims(%t: tensor<4x5xf32>, %c: tensor<3x2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%c] gather_dims([1, 0]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_wrong_result(%t: tensor<4x5xf32>, %c: tensor<3x1xindex>) {
  // expected-error @below {{result type mismatch: expected 'tensor<3x1x5xf32>' or its rank-reduced variant 'tensor<3x5xf32>' (got: 'tensor<3x4xf32>')}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @gather_at_floats(%t: tensor<4xf32>, %c: tensor<3x1xf32>) {
  // expected-error @below {{operand #1 must be ranked tensor of signless integer or index values, but got 'tensor<3x1xf32>'}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4xf32>, tensor<3x1xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @scatter_not_unique(%s: tensor<3xf32>, %t: tensor<4xf32>, %c: tensor<3x1xi32>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %0 = tensor.scatter %s into %t[%c] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @scatter_beyond_rank(%s: tensor<3xf32>, %t: tensor<4xf32>, %c: tensor<3x1xi32>) {
  // expected-error @below {{scatter_dims value must be smaller than dest rank}}
  %0 = tensor.scatter %s into %t[%c] scatter_dims([2]) unique : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @scatter_wrong_source(%s: tensor<2xf32>, %t: tensor<4xf32>, %c: tensor<3x1xi32>) {
  // expected-error @below {{source type mismatch: expected 'tensor<3x1xf32>' or its rank-reduced variant 'tensor<3xf32>' (got: 'tensor<2xf32>')}}
  %0 = tensor.scatter %s into %t[%c] scatter_dims([0]) unique : (tensor<2xf32>, tensor<4xf32>, tensor<3x1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @slice_with_extra_offset(%t: tensor<8xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0, 0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_with_extra_stride(%t: tensor<8xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (1 vs 2) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0] [4] [1, 1] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_with_extra_size(%t: tensor<8xf32>) {
  // expected-error @below {{expected 1 size values, got 2}}
  %0 = tensor.extract_slice %t[0] [4, 1] [1, 1] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_of_too_few_dims(%t: tensor<8x8xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_with_negative_offset(%t: tensor<8xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %t[-1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_with_negative_size(%t: tensor<8xf32>) {
  // expected-error @below {{expected sizes to be non-negative, but got -4}}
  %0 = tensor.extract_slice %t[0] [-4] [1] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_without_dynamic_offset(%t: tensor<8xf32>) {
  // expected-error @below {{expected the number of 'offsets' to match the number of dynamic entries in 'static_offsets' (0 vs 1)}}
  %0 = "tensor.extract_slice"(%t) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (tensor<8xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @slice_of_higher_rank(%t: tensor<8xf32>) {
  // expected-error @below {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<1x4xf32>
  return
}

// -----

func.func @slice_of_other_size(%t: tensor<8xf32>) {
  // expected-error @below {{expected type to be 'tensor<4xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<?xf32>
  return
}

// -----

func.func @slice_of_other_element(%t: tensor<8xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xi32>
  return
}

// -----

func.func @slice_starting_outside(%t: tensor<8xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[8] [1] [1] : tensor<8xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_ending_outside(%t: tensor<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[2] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @empty_slice_at_end(%t: tensor<8xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[8] [0] [1] : tensor<8xf32> to tensor<0xf32>
  return
}

// -----

func.func @insertion_of_other_size(%s: tensor<3xf32>, %t: tensor<8xf32>) {
  // expected-error @below {{expected type to be 'tensor<4xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.insert_slice %s into %t[0] [4] [1] : tensor<3xf32> into tensor<8xf32>
  return
}

// -----

func.func @insertion_ending_outside(%s: tensor<4xf32>, %t: tensor<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 9 >= 8}}
  %0 = tensor.insert_slice %s into %t[6] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----

func.func @pad_of_too_few_dims(%t: tensor<2x2xf32>, %x: f32) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<2x2xf32>', specified resultType is 'tensor<4x4xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32> to tensor<4x4xf32>
  return
}

// -----

func.func @pad_to_wrong_size(%t: tensor<2xf32>, %x: f32) {
  // expected-error @below {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<4xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}

// -----

func.func @pad_to_other_rank(%t: tensor<2xf32>, %x: f32) {
  // expected-error @below {{specified type 'tensor<4x1xf32>' does not match the inferred type 'tensor<4xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4x1xf32>
  return
}

// -----

func.func @pad_with_extra_argument(%t: tensor<2xf32>, %x: f32) {
  // expected-error @below {{expected the block to have 1 arguments}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @pad_with_integer_argument(%t: tensor<2xf32>, %x: f32) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @pad_with_other_element(%t: tensor<2xf32>, %x: i32) {
  // expected-error @below {{expected yield type to match shape element type}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @reshape_to_other_element(%t: tensor<*xf32>, %s: tensor<1xi32>) {
  // expected-error @below {{element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----

func.func @reshape_to_more_elements(%t: tensor<2xf32>, %s: tensor<1xi32>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<2xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @reshape_to_unknown_rank(%t: tensor<*xf32>, %s: tensor<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<?xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @reshape_to_other_rank(%t: tensor<*xf32>, %s: tensor<2xi32>) {
  // expected-error @below {{length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @expansion_with_too_few_sizes(%t: tensor<6xf32>) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @expansion_without_dynamic_size(%t: tensor<?xf32>) {
  // expected-error @below {{mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 1 dynamic dims while output_shape has 0 values}}
  %0 = "tensor.expand_shape"(%t) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 3>}> : (tensor<?xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @expansion_to_lower_rank(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %0 = tensor.expand_shape %t [[0], [1]] output_shape [6] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @expansion_with_empty_group(%t: tensor<1x2xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.expand_shape %t [[], [0, 1]] output_shape [1, 2] : tensor<1x2xf32> into tensor<1x2xf32>
  return
}

// -----

func.func @collapse_with_empty_group(%t: tensor<2x3xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[], [0, 1]] : tensor<2x3xf32> into tensor<1x6xf32>
  return
}

// -----

func.func @collapse_with_too_many_groups(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_of_too_many_dims(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  3.}}
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_out_of_order(%t: tensor<2x3x4xf32>) {
  // expected-error @below {{expected reassociation map #1 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[0], [2, 1]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  return
}

// -----

func.func @collapse_repeating_a_dim(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected reassociation map #1 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[0, 1], [1]] : tensor<2x3xf32> into tensor<6x3xf32>
  return
}

// -----

func.func @collapse_to_wrong_size(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<?xf32>
  return
}

// -----

func.func @collapse_to_static_size(%t: tensor<?x3xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_to_other_element(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

func.func @collapse_with_flat_groups(%t: tensor<2x3xf32>) {
  // expected-error @below {{attribute 'reassociation' failed to satisfy constraint: Array of 64-bit integer array attributes}}
  %0 = tensor.collapse_shape %t [0, 1] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @collapse_with_number_for_groups(%t: tensor<2x3xf32>) {
  // expected-error @below {{integer literal not valid for specified type}}
  %0 = tensor.collapse_shape %t 1 : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @parallel_insertion_outside_forall(%s: tensor<4xf32>, %t: tensor<8xf32>) {
  // expected-error @below {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %s into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----

func.func @yield_outside(%x: f32) {
  // expected-error @below {{expects parent op to be one of 'tensor.generate, tensor.pad'}}
  tensor.yield %x : f32
  return
}
