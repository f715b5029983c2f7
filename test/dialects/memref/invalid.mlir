// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @alloc_without_size() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @alloc_without_symbol() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 2, got 0}}
  %0 = memref.alloc() : memref<2xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @alloc_with_odd_alignment() {
  // expected-error @below {{attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = memref.alloc() {alignment = 3} : memref<2xf32>
  return
}

// -----

func.func @alloc_tensor() {
  // expected-error @below {{invalid kind of type specified: expected builtin.memref, but found 'tensor<2xf32>'}}
  %0 = memref.alloc() : tensor<2xf32>
  return
}

// -----

func.func @alloca_with_extra_symbol(%n: index) {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 0, got 1}}
  %0 = memref.alloca()[%n] : memref<2xf32>
  return
}

// -----

func.func @realloc_with_layout(%m: memref<2xf32, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<2xf32, strided<[2]>>'}}
  %0 = memref.realloc %m : memref<2xf32, strided<[2]>> to memref<4xf32>
  return
}

// -----

func.func @realloc_to_layout(%m: memref<2xf32>) {
  // expected-error @below {{unsupported layout for result memref type 'memref<4xf32, strided<[2]>>'}}
  %0 = memref.realloc %m : memref<2xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @realloc_to_other_space(%m: memref<2xf32>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<2xf32>' and result memref type 'memref<4xf32, 1>'}}
  %0 = memref.realloc %m : memref<2xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @realloc_to_other_element(%m: memref<2xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<2xf32>' and result memref type 'memref<4xi32>'}}
  %0 = memref.realloc %m : memref<2xf32> to memref<4xi32>
  return
}

// -----

func.func @realloc_without_size(%m: memref<2xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %0 = memref.realloc %m : memref<2xf32> to memref<?xf32>
  return
}

// -----

func.func @realloc_with_extra_size(%m: memref<2xf32>, %n: index) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<4xf32>'}}
  %0 = memref.realloc %m(%n) : memref<2xf32> to memref<4xf32>
  return
}

// -----

func.func @dealloc_tensor(%t: tensor<2xf32>) {
  // expected-error @below {{invalid kind of type specified}}
  memref.dealloc %t : tensor<2xf32>
  return
}

// -----

func.func @scope_returning_other_type(%x: f32) {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  %0 = memref.alloca_scope -> (i32) {
    // expected-note @below {{region branch point}}
    memref.alloca_scope.return %x : f32
  }
  return
}

// -----

func.func @scope_returning_nothing() {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = memref.alloca_scope -> (i32) {
  }
  return
}

// -----

func.func @scope_with_argument() {
  // expected-error @below {{region should have no arguments}}
  memref.alloca_scope {
  ^bb0(%i: index):
  }
  return
}

// -----

func.func @cast_of_other_size(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<3xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @cast_of_other_stride(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<2xf32, strided<[2]>>' are cast incompatible}}
  %0 = memref.cast %m : memref<2xf32> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @cast_of_other_stride_in_unit_dim(%m: memref<1x2xf32>) {
  // expected-error @below {{operand type 'memref<1x2xf32>' and result type 'memref<1x2xf32, strided<[7, 1]>>' are cast incompatible}}
  %0 = memref.cast %m : memref<1x2xf32> to memref<1x2xf32, strided<[7, 1]>>
  return
}

// -----

func.func @cast_of_other_stride_to_unit_dim(%m: memref<?x2xf32>) {
  // expected-error @below {{operand type 'memref<?x2xf32>' and result type 'memref<1x2xf32, strided<[7, 1]>>' are cast incompatible}}
  %0 = memref.cast %m : memref<?x2xf32> to memref<1x2xf32, strided<[7, 1]>>
  return
}

// -----

func.func @cast_of_other_offset(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<2xf32, strided<[1], offset: 2>>' are cast incompatible}}
  %0 = memref.cast %m : memref<2xf32> to memref<2xf32, strided<[1], offset: 2>>
  return
}

// -----

func.func @cast_between_unranked(%m: memref<*xf32>) {
  // expected-error @below {{operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @cast_to_other_space(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<*xf32, 1>' are cast incompatible}}
  %0 = memref.cast %m : memref<2xf32> to memref<*xf32, 1>
  return
}

// -----

func.func @space_cast_of_other_shape(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<?xf32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<2xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @space_cast_of_other_element(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<2xi32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<2xf32> to memref<2xi32, 1>
  return
}

// -----

func.func @space_cast_of_other_element_and_size(%m: memref<2xf32>) {
  // expected-error @below {{operand type 'memref<2xf32>' and result type 'memref<3xi32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<2xf32> to memref<3xi32, 1>
  return
}

// -----

func.func @odd_alignment(%m: memref<2xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 12 : memref<2xf32>
  return
}

// -----

func.func @zero_alignment(%m: memref<2xf32>) {
  // expected-error @below {{attribute 'alignment' failed to satisfy constraint: 32-bit signless integer attribute whose value is positive}}
  %0 = memref.assume_alignment %m, 0 : memref<2xf32>
  return
}

// -----

func.func @distinct_objects_changing_type(%m: memref<2xf32>) {
  // expected-error @below {{operand types and result types must match}}
  %0 = "memref.distinct_objects"(%m) : (memref<2xf32>) -> memref<3xf32>
  return
}

// -----

func.func @no_distinct_objects() {
  // expected-error @below {{expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @dim_without_dimensions(%m: memref<f32>, %i: index) {
  // expected-error @below {{operand #0 must be unranked.memref of any type values or non-0-ranked.memref of any type values, but got 'memref<f32>'}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----

func.func @load_with_too_few_indices(%m: memref<2xf32>) {
  // expected-error @below {{incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %m[] : memref<2xf32>
  return
}

// -----

func.func @load_other_element(%m: memref<f32>) {
  // expected-error @below {{failed to verify that result type matches element type of 'memref'}}
  %0 = "memref.load"(%m) : (memref<f32>) -> i32
  return
}

// -----

func.func @load_with_zero_alignment(%m: memref<f32>) {
  // expected-error @below {{attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = memref.load %m[] {alignment = 0} : memref<f32>
  return
}

// -----

func.func @store_with_too_few_indices(%x: f32, %m: memref<2xf32>) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<2xf32>
  return
}

// -----

func.func @store_other_element(%x: i32, %m: memref<f32>) {
  // expected-error @below {{failed to verify that type of 'value' matches element type of 'memref'}}
  "memref.store"(%x, %m) : (i32, memref<f32>) -> ()
  return
}

// -----

func.func @copy_of_other_size(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @below {{requires the same shape for all operands}}
  memref.copy %a, %b : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @copy_of_other_element(%a: memref<2xf32>, %b: memref<2xi32>) {
  // expected-error @below {{requires the same element type for all operands}}
  memref.copy %a, %b : memref<2xf32> to memref<2xi32>
  return
}

// -----

func.func @prefetch_with_too_few_indices(%m: memref<2xf32>) {
  // expected-error @below {{too few indices}}
  memref.prefetch %m[], read, locality<1>, data : memref<2xf32>
  return
}

// -----

func.func @prefetch_for_unknown_access(%m: memref<f32>) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[], peek, locality<1>, data : memref<f32>
  return
}

// -----

func.func @prefetch_to_unknown_cache(%m: memref<f32>) {
  // expected-error @below {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %m[], read, locality<1>, disk : memref<f32>
  return
}

// -----

func.func @prefetch_too_locally(%m: memref<f32>) {
  // expected-error @below {{attribute 'localityHint' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3}}
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @dma_with_too_few_operands(%m: memref<f32>) {
  // expected-error @below {{expected at least 4 operands}}
  "memref.dma_start"(%m) : (memref<f32>) -> ()
  return
}

// -----

func.func @dma_from_scalar(%m: memref<f32>, %n: index) {
  // expected-error @below {{expected source to be of memref type}}
  memref.dma_start %n[], %m[], %n, %m[] : index, memref<f32>, memref<f32>
  return
}

// -----

func.func @dma_to_scalar(%m: memref<f32>, %n: index) {
  // expected-error @below {{expected destination to be of memref type}}
  memref.dma_start %m[], %n[], %n, %m[] : memref<f32>, index, memref<f32>
  return
}

// -----

func.func @dma_with_scalar_tag(%m: memref<f32>, %n: index) {
  // expected-error @below {{expected tag to be of memref type}}
  memref.dma_start %m[], %m[], %n, %n[] : memref<f32>, memref<f32>, index
  return
}

// -----

func.func @dma_with_too_few_indices(%m: memref<f32>, %v: memref<2xf32>, %n: index) {
  // expected-error @below {{expected at least 5 operands}}
  memref.dma_start %m[], %m[], %n, %v[] : memref<f32>, memref<f32>, memref<2xf32>
  return
}

// -----

func.func @dma_with_extra_index(%m: memref<f32>, %n: index) {
  // expected-error @below {{incorrect number of operands}}
  memref.dma_start %m[], %m[], %n, %m[%n] : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @dma_with_float_index(%m: memref<f32>, %v: memref<2xf32>, %n: index, %x: f32) {
  // expected-error @below {{expected source indices to be of index type}}
  "memref.dma_start"(%v, %x, %m, %n, %m) : (memref<2xf32>, f32, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @dma_with_float_count(%m: memref<f32>, %x: f32) {
  // expected-error @below {{expected num elements to be of index type}}
  "memref.dma_start"(%m, %m, %x, %m) : (memref<f32>, memref<f32>, f32, memref<f32>) -> ()
  return
}

// -----

func.func @dma_with_float_stride(%m: memref<f32>, %n: index, %x: f32) {
  // expected-error @below {{expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%m, %m, %n, %m, %x, %x) : (memref<f32>, memref<f32>, index, memref<f32>, f32, f32) -> ()
  return
}

// -----

func.func @dma_with_lone_stride(%m: memref<f32>, %n: index) {
  // expected-error @below {{expected two stride related operands}}
  memref.dma_start %m[], %m[], %n, %m[], %n : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @dma_with_too_few_types(%m: memref<f32>, %n: index) {
  // expected-error @below {{fewer/more types expected}}
  memref.dma_start %m[], %m[], %n, %m[] : memref<f32>
  return
}

// -----

func.func @wait_with_too_few_indices(%m: memref<2xi32>, %n: index) {
  // expected-error @below {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %m[], %n : memref<2xi32>
  return
}

// -----

func.func @atomic_of_unknown_kind(%x: f32, %m: memref<f32>) {
  // expected-error @below {{expected string or keyword containing one of the following enum values for attribute 'kind' [addf, addi, andi, assign, maximumf, maxnumf, maxs, maxu, minimumf, minnumf, mins, minu, mulf, muli, ori, xori]}}
  %0 = memref.atomic_rmw subf %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @atomic_of_unknown_quoted_kind(%x: f32, %m: memref<f32>) {
  // expected-error @below {{invalid kind attribute specification: "subf"}}
  %0 = memref.atomic_rmw "subf" %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @atomic_with_too_few_indices(%x: f32, %m: memref<2xf32>) {
  // expected-error @below {{expects the number of subscripts to be equal to memref rank}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<2xf32>) -> f32
  return
}

// -----

func.func @integer_atomic_on_floats(%x: f32, %m: memref<f32>) {
  // expected-error @below {{with kind 'addi' expects an integer type}}
  %0 = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @float_atomic_on_integers(%x: i32, %m: memref<i32>) {
  // expected-error @below {{with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

// DIFFERS: buffers/atomic_kind
func.func @maxnumf_on_integers(%x: i32, %m: memref<i32>) {
  // expected-error @below {{with kind 'maxnumf' expects a floating-point type}}
  %0 = memref.atomic_rmw maxnumf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @atomic_changing_type(%x: f32, %m: memref<f32>) {
  // expected-error @below {{failed to verify that all of {value, result} have same type}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<f32>) -> f64
  return
}

// -----

func.func @atomic_of_other_element(%x: f64, %m: memref<f32>) {
  // expected-error @below {{failed to verify that value type matches element type of memref}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f64, memref<f32>) -> f64
  return
}

// -----

func.func @atomic_body_with_extra_argument(%m: memref<f32>) {
  // expected-error @below {{expected single number of entry block arguments}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%a: f32, %b: f32):
    memref.atomic_yield %a : f32
  }
  return
}

// -----

func.func @atomic_body_with_other_argument(%m: memref<f32>, %x: f32) {
  // expected-error @below {{expected block argument of the same type result type}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%a: i32):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @atomic_body_yielding_other_type(%m: memref<f32>, %x: i32) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%a: f32):
    // expected-error @below {{types mismatch between yield op: 'i32' and its parent: 'f32'}}
    memref.atomic_yield %x : i32
  }
  return
}

// -----

func.func @atomic_body_with_effects(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%a: f32):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    memref.store %a, %m[] : memref<f32>
    memref.atomic_yield %a : f32
  }
  return
}

// -----

func.func @subview_in_other_space(%m: memref<8xf32>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<8xf32>' and subview memref type 'memref<4xf32, 1>'}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @subview_of_tiled_buffer(%m: memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>>) {
  // expected-error @below {{base type 'memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>>' is not strided}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>> to memref<4xf32>
  return
}

// -----

func.func @subview_of_higher_rank(%m: memref<8xf32>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<1x4xf32>'}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<1x4xf32>
  return
}

// -----

func.func @subview_of_other_size(%m: memref<8xf32>) {
  // expected-error @below {{expected result type to be 'memref<4xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xf32>'}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<3xf32>
  return
}

// -----

func.func @subview_of_other_element(%m: memref<8xf32>) {
  // expected-error @below {{expected result element type to be 'f32', but got 'memref<4xi32>'}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xi32>
  return
}

// -----

func.func @subview_with_wrong_offset(%m: memref<8xf32>) {
  // expected-error @below {{expected result type to be 'memref<4xf32, strided<[1], offset: 2>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<4xf32>'}}
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @subview_with_wrong_stride(%m: memref<8x8xf32>) {
  // expected-error @below {{expected result type to be 'memref<4x1xf32, strided<[8, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<4xf32>'}}
  %0 = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<8x8xf32> to memref<4xf32>
  return
}

// -----

func.func @subview_ending_outside(%m: memref<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = memref.subview %m[0] [9] [1] : memref<8xf32> to memref<9xf32>
  return
}

// -----

func.func @reinterpret_with_two_offsets(%m: memref<8xf32>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [2, 4], strides: [4, 1] : memref<8xf32> to memref<2x4xf32>
  return
}

// -----

func.func @reinterpret_with_too_few_sizes(%m: memref<8xf32>) {
  // expected-error @below {{expected 2 size values, got 1}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [4] : memref<8xf32> to memref<2x4xf32>
  return
}

// -----

func.func @reinterpret_in_other_space(%m: memref<8xf32>) {
  // expected-error @below {{different memory spaces specified for source type 'memref<8xf32>' and result memref type 'memref<8xf32, 1>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @reinterpret_as_other_element(%m: memref<8xf32>) {
  // expected-error @below {{different element types specified for source type 'memref<8xf32>' and result memref type 'memref<8xi32>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xi32>
  return
}

// -----

func.func @reinterpret_with_dynamic_size(%m: memref<8xf32>, %n: index) {
  // expected-error @below {{expected result type with size = dynamic instead of 8 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @reinterpret_with_wrong_offset(%m: memref<8xf32>) {
  // expected-error @below {{expected result type with offset = 1 instead of 0}}
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @reinterpret_with_wrong_stride(%m: memref<8xf32>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @reinterpret_as_tiled(%m: memref<8xf32>) {
  // expected-error @below {{result #0 must be strided memref of any type values, but got 'memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>
  return
}

// -----

func.func @transpose_by_projection(%m: memref<2x3xf32>) {
  // expected-error @below {{expected a permutation map}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @transpose_of_other_rank(%m: memref<2x3xf32>) {
  // expected-error @below {{expected a permutation map of same rank as the input}}
  %0 = memref.transpose %m (i) -> (i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @transpose_keeping_layout(%m: memref<?x?xf32, strided<[?, 1], offset: ?>>) {
  // expected-error @below {{result type 'memref<?x?xf32>' is not equivalent to the canonical transposed input type 'memref<?x?xf32, affine_map<(d0, d1)[s0, s1] -> (d0 + s0 + d1 * s1)>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32>
  return
}

// -----

func.func @transpose_keeping_shape(%m: memref<2x3xf32>) {
  // expected-error @below {{result type 'memref<2x3xf32>' is not equivalent to the canonical transposed input type 'memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @view_of_floats(%m: memref<8xf32>, %n: index) {
  // expected-error @below {{operand #0 must be 1D memref of 8-bit signless integer values, but got 'memref<8xf32>'}}
  %0 = memref.view %m[%n][] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @view_of_strided_bytes(%m: memref<8xi8, strided<[2]>>, %n: index) {
  // expected-error @below {{unsupported map for base memref type 'memref<8xi8, strided<[2]>>'}}
  %0 = memref.view %m[%n][] : memref<8xi8, strided<[2]>> to memref<2xf32>
  return
}

// -----

func.func @strided_view(%m: memref<8xi8>, %n: index) {
  // expected-error @below {{unsupported map for result memref type 'memref<2xf32, strided<[2]>>'}}
  %0 = memref.view %m[%n][] : memref<8xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @view_in_other_space(%m: memref<8xi8>, %n: index) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<8xi8>' and view memref type 'memref<2xf32, 1>'}}
  %0 = memref.view %m[%n][] : memref<8xi8> to memref<2xf32, 1>
  return
}

// -----

func.func @view_without_size(%m: memref<8xi8>, %n: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.view %m[%n][] : memref<8xi8> to memref<?xf32>
  return
}

// -----

func.func @reshape_to_other_element(%m: memref<*xf32>, %s: memref<1xi32>) {
  // expected-error @below {{element types of source and destination memref types should be the same}}
  %0 = memref.reshape %m(%s) : (memref<*xf32>, memref<1xi32>) -> memref<?xi32>
  return
}

// -----

func.func @reshape_of_strided_buffer(%m: memref<4xf32, strided<[2]>>, %s: memref<1xi32>) {
  // expected-error @below {{source memref type should have identity affine map}}
  %0 = memref.reshape %m(%s) : (memref<4xf32, strided<[2]>>, memref<1xi32>) -> memref<4xf32>
  return
}

// -----

func.func @reshape_to_strided_buffer(%m: memref<4xf32>, %s: memref<1xi32>) {
  // expected-error @below {{result memref type should have identity affine map}}
  %0 = memref.reshape %m(%s) : (memref<4xf32>, memref<1xi32>) -> memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @reshape_to_unknown_rank(%m: memref<*xf32>, %s: memref<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %0 = memref.reshape %m(%s) : (memref<*xf32>, memref<?xi32>) -> memref<?xf32>
  return
}

// -----

func.func @reshape_to_other_rank(%m: memref<*xf32>, %s: memref<2xi32>) {
  // expected-error @below {{length of shape operand differs from the result's memref rank}}
  %0 = memref.reshape %m(%s) : (memref<*xf32>, memref<2xi32>) -> memref<?xf32>
  return
}

// -----

func.func @expansion_to_lower_rank(%m: memref<2x3xf32>) {
  // expected-error @below {{has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %0 = memref.expand_shape %m [[0], [1]] output_shape [6] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @expansion_with_wrong_layout(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @below {{expected expanded type to be 'memref<2x3xf32, strided<[6, 2]>>' but found 'memref<2x3xf32>'}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @expansion_with_too_few_sizes(%m: memref<6xf32>) {
  // expected-error @below {{expected number of static shape bounds to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [6] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @expansion_contradicting_its_sizes(%m: memref<6xf32>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @expansion_of_static_to_dynamic(%m: memref<6xf32>, %n: index) {
  // expected-error @below {{collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<6xf32> into memref<?x2xf32>
  return
}

// -----

func.func @expansion_of_scalar(%m: memref<f32>) {
  // expected-error @below {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.expand_shape %m [] output_shape [2] : memref<f32> into memref<2xf32>
  return
}

// -----

func.func @collapse_to_higher_rank(%m: memref<6xf32>) {
  // expected-error @below {{has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  %0 = memref.collapse_shape %m [[0]] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @collapse_with_too_many_groups(%m: memref<2x3xf32>) {
  // expected-error @below {{invalid number of reassociation groups: found 2, expected 1}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @collapse_out_of_order(%m: memref<2x3xf32>) {
  // expected-error @below {{reassociation indices must be contiguous}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @collapse_of_too_many_dims(%m: memref<2x3xf32>) {
  // expected-error @below {{reassociation index 2 is out of bounds}}
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @collapse_of_too_few_dims(%m: memref<2x3xf32>) {
  // expected-error @below {{expanded rank (2) inconsistent with number of reassociation indices (1)}}
  %0 = memref.collapse_shape %m [[0]] : memref<2x3xf32> into memref<2xf32>
  return
}

// -----

func.func @collapse_to_wrong_size(%m: memref<2x3xf32>) {
  // expected-error @below {{collapsed dim size (5) must equal reassociation group size (6)}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<5xf32>
  return
}

// -----

func.func @collapse_to_static_size(%m: memref<?x3xf32>) {
  // expected-error @below {{collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x3xf32> into memref<6xf32>
  return
}

// -----

func.func @collapse_over_gaps(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>>
  return
}

// -----

func.func @collapse_with_wrong_layout(%m: memref<2x3xf32, strided<[6, 2]>>) {
  // expected-error @below {{expected collapsed type to be 'memref<6xf32, strided<[2]>>' but found 'memref<6xf32>'}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[6, 2]>> into memref<6xf32>
  return
}

// -----

func.func @metadata_with_too_few_results(%m: memref<2xf32>) {
  // expected-error @below {{inferred type(s) 'memref<f32>', 'index', 'index', 'index' are incompatible with return type(s) of operation 'memref<f32>', 'index'}}
  // expected-error @below {{inferred type(s) 'memref<f32>', 'index', 'index', 'index' are incompatible with return type(s) of operation 'memref<f32>', 'index'}}
  // expected-error @below {{failed to infer returned types}}
  %base, %offset = memref.extract_strided_metadata %m : memref<2xf32> -> memref<f32>, index
  return
}

// -----

func.func @metadata_with_ranked_base(%m: memref<f32>) {
  // expected-error @below {{result #0 must be strided memref of any type values of rank 0, but got 'memref<1xf32>'}}
  %base, %offset = memref.extract_strided_metadata %m : memref<f32> -> memref<1xf32>, index
  return
}

// -----

func.func @metadata_of_unranked(%m: memref<*xf32>) {
  // expected-error @below {{invalid kind of type specified: expected builtin.memref, but found 'memref<*xf32>'}}
  %base, %offset = memref.extract_strided_metadata %m : memref<*xf32> -> memref<f32>, index
  return
}

// -----

func.func @unknown_global() {
  // expected-error @below {{'missing' does not reference a valid global memref}}
  %0 = memref.get_global @missing : memref<2xf32>
  return
}

// -----

func.func @dynamic_global() {
  // expected-error @below {{result #0 must be statically shaped memref of any type values, but got 'memref<?xf32>'}}
  %0 = memref.get_global @missing : memref<?xf32>
  return
}

// -----

func.func @global_without_name() {
  // expected-error @below {{expected attribute value}}
  %0 = memref.get_global : memref<2xf32>
  return
}

// -----

// expected-error @below {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<2xf32>

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @dynamic : memref<?xf32>

// -----

// expected-error @below {{type should be static shaped memref, but got 'tensor<2xf32>'}}
memref.global @tensor : tensor<2xf32>

// -----

// expected-error @below {{initial value should be a unit or elements attribute}}
memref.global @named : memref<2xf32> = "text"

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
memref.global @short : memref<3xi32> = dense<[1, 2]>

// -----

// expected-error @below {{expected operation name in quotes}}
memref.global @typed : memref<2xi32> = dense<[1, 2]> : tensor<2xi32>

// -----

// expected-error @below {{visibility expected to be one of ["public", "private", "nested"], but got "hidden"}}
memref.global "hidden" @seen : memref<2xi32>

// -----

// expected-error @below {{expected valid '@'-identifier for symbol name}}
memref.global private @bare : memref<2xi32>

// -----

// expected-error @below {{expected valid '@'-identifier for symbol name}}
memref.global 3 @bare : memref<2xi32>

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xf32>'}}
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @below {{initial value should be a unit or elements attribute, but got "text"}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = "text"}> : () -> ()

// -----

// expected-error @below {{initial value element expected to be of type 'f32', but was of type 'i32'}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>}> : () -> ()

// -----

// expected-error @below {{initial value shape expected to be 2, 2 but was 4}}
"memref.global"() <{sym_name = "g", type = memref<2x2xi32>, initial_value = dense<1> : tensor<4xi32>}> : () -> ()

// -----

memref.global @pair : memref<2xf32>
// expected-error @below {{result type 'memref<3xf32>' does not match type 'memref<2xf32>' of the global memref @pair}}
%0 = memref.get_global @pair : memref<3xf32>
