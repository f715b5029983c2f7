// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @affine_map_expect_at_least_one() {
  // expected-error @below {{'affine.min' op affine map expect at least one result}}
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @requires_one_result(%a: index) {
  // expected-error @below {{'affine.apply' op requires one result}}
  %0:2 = affine.apply affine_map<(i) -> (i, i)>(%a)
  return
}

// -----

func.func @invalid_kind_of_attribute_specified(%a: index) {
  // expected-error @below {{custom op 'affine.apply' invalid kind of attribute specified}}
  %0 = affine.apply 3(%a)
  return
}

// -----

func.func @operand_count_and_affine_map_dimension(%a: index) {
  // expected-error @below {{'affine.min' op operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(i) -> (i, i)>(%a, %a)
  return
}

// -----

func.func @expected_step_to_be_representable_as() {
  // expected-error @below {{custom op 'affine.for' expected step to be representable as a positive signed integer}}
  affine.for %i = 0 to 4 step -1 { }
  return
}

// -----

func.func @expected_to_between_bounds() {
  // expected-error @below {{custom op 'affine.for' expected 'to' between bounds}}
  affine.for %i = 0 4 { }
  return
}

// -----

func.func @expected_valid_affine_map_representation_for() {
  // expected-error @below {{custom op 'affine.for' expected valid affine map representation for loop bounds}}
  affine.for %i = 0 to "x" { }
  return
}

// -----

func.func @expected_only_one_loop_bound_operand(%a: index) {
  // expected-error @below {{custom op 'affine.for' expected only one loop bound operand}}
  affine.for %i = 0 to %a, %a { }
  return
}

// -----

func.func @upper_loop_bound_affine_map_with() {
  // expected-error @below {{custom op 'affine.for' upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() { }
  return
}

// -----

func.func @lower_loop_bound_affine_map_with() {
  // expected-error @below {{custom op 'affine.for' lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %i = affine_map<() -> (1, 2)>() to 3 { }
  return
}

// -----

func.func @expected_upper_bound_map_to_have() {
  // expected-error @below {{'affine.for' op expected upper bound map to have at least one result}}
  affine.for %i = 0 to affine_map<() -> ()>() { }
  return
}

// -----

func.func @dim_operand_count_and_affine_map() {
  // expected-error @below {{custom op 'affine.for' dim operand count and affine map dim count must match}}
  affine.for %i = 0 to affine_map<(d) -> (d)>() { }
  return
}

// -----

func.func @expected_in_operand_list() {
  // expected-error @below {{expected '(' in operand list}}
  affine.for %i = 0 to affine_map<(d) -> (d)> { }
  return
}

// -----

func.func @symbol_operand_count_and_affine_map() {
  // expected-error @below {{custom op 'affine.for' symbol operand count and affine map symbol count must match}}
  affine.for %i = 0 to affine_map<()[s] -> (s)>() { }
  return
}

// -----

func.func @operand_cannot_be_used_as_a() {
  // expected-error @below {{'affine.for' op operand cannot be used as a symbol}}
  affine.for %i = 0 to 4 { affine.for %j = 0 to %i { } }
  return
}

// -----

func.func @operand_cannot_be_used_as_a() {
  // expected-error @below {{'affine.for' op operand cannot be used as a dimension id}}
  affine.for %i = 0 to 4 { %x = "t.x"() : () -> index affine.for %j = 0 to affine_map<(d) -> (d)>(%x) { } }
  return
}

// -----

func.func @parent_of_yield_must_have_same(%f: f32) {
  // expected-error @below {{'affine.yield' op parent of yield must have same number of results as the yield operands}}
  %0 = affine.for %i = 0 to 4 iter_args(%x = %f) -> f32 { }
  return
}

// -----

func.func @types_mismatch_between_yield_op_and(%a: index, %f: f32) {
  // expected-error @below {{'affine.yield' op types mismatch between yield op and its parent}}
  %0 = affine.for %i = 0 to 4 iter_args(%x = %f) -> f32 { affine.yield %a : index }
  return
}

// -----

func.func @mismatch_between_the_number_of_loop(%f: f32) {
  // expected-error @below {{custom op 'affine.for' mismatch between the number of loop-carried values and results}}
  %0 = affine.for %i = 0 to 4 iter_args(%x = %f) -> (f32, f32) { }
  return
}

// -----

func.func @expected(%f: f32) {
  // expected-error @below {{expected '->'}}
  %0 = affine.for %i = 0 to 4 iter_args(%x = %f) { }
  return
}

// -----

func.func @along_control_flow_edge_from_parent(%f: f32) {
  // expected-note @below {{region branch point}}
  // expected-error @below {{'affine.if' op along control flow edge from parent to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = affine.if affine_set<() : ()>() -> f32 { affine.yield %f : f32 }
  return
}

// -----

func.func @dim_operand_count_and_integer_set() {
  // expected-error @below {{custom op 'affine.if' dim operand count and integer set dim count must match}}
  affine.if affine_set<(d) : (d >= 0)>() { }
  return
}

// -----

func.func @symbol_operand_count_and_integer_set() {
  // expected-error @below {{custom op 'affine.if' symbol operand count and integer set symbol count must match}}
  affine.if affine_set<()[s] : (s >= 0)>() { }
  return
}

// -----

func.func @invalid_kind_of_attribute_specified() {
  // expected-error @below {{custom op 'affine.if' invalid kind of attribute specified}}
  affine.if affine_map<() -> ()>() { }
  return
}

// -----

func.func @region_should_have_no_arguments() {
  // expected-error @below {{'affine.if' op region #0 should have no arguments}}
  affine.if affine_set<() : ()>() { ^b(%x: f32): affine.yield }
  return
}

// -----

func.func @region_should_have_no_arguments() {
  // expected-error @below {{'affine.if' op region #1 should have no arguments}}
  affine.if affine_set<() : ()>() { } else { ^b(%x: f32): affine.yield }
  return
}

// -----

func.func @affine_map_num_results_must_equal(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op affine map num results must equal memref rank}}
  %0 = affine.load %m[%a, %a] : memref<4xf32>
  return
}

// -----

func.func @invalid_kind_of_type_specified_expected(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.load' invalid kind of type specified: expected builtin.memref, but found 'f32'}}
  %0 = affine.load %m[%a] : f32
  return
}

// -----

func.func @invalid_kind_of_type_specified_expected(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.load' invalid kind of type specified: expected builtin.memref, but found 'memref<*xf32>'}}
  %0 = affine.load %m[%a] : memref<*xf32>
  return
}

// -----

func.func @operand_cannot_be_used_as_a(%m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op operand cannot be used as a dimension id}}
  affine.for %i = 0 to 4 { %x = "t.x"() : () -> index %0 = affine.load %m[%x] : memref<4xf32> }
  return
}

// -----

func.func @operand_cannot_be_used_as_a(%m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op operand cannot be used as a symbol}}
  affine.for %i = 0 to 4 { %0 = affine.load %m[symbol(%i)] : memref<4xf32> }
  return
}

// -----

func.func @dimensional_operand_cannot_be_used_as() {
  // expected-error @below {{dimensional operand cannot be used as a symbol}}
  affine.for %i = 0 to 4 { %0 = affine.apply affine_map<()[s] -> (s)>()[%i] }
  return
}

// -----

func.func @expects_as_many_subscripts_as_affine(%m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op expects as many subscripts as affine map inputs}}
  %0 = "affine.load"(%m) <{map = affine_map<(d) -> (d)>}> : (memref<4xf32>) -> f32
  return
}

// -----

func.func @result_type_must_match_element_type(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op result type must match element type of memref}}
  %0 = "affine.load"(%m, %a) <{map = affine_map<(d) -> (d)>}> : (memref<4xf32>, index) -> i32
  return
}

// -----

func.func @value_to_store_must_have_the(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.store' op value to store must have the same type as memref element type}}
  "affine.store"(%a, %m, %a) <{map = affine_map<(d) -> (d)>}> : (index, memref<4xf32>, index) -> ()
  return
}

// -----

func.func @requires_memref_and_vector_types_of(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.vector_load' op requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[%a] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @result_must_be_vector_of_any(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.vector_load' op result #0 must be vector of any type values, but got 'vector<f32>'}}
  %0 = affine.vector_load %m[%a] : memref<4xf32>, vector<f32>
  return
}

// -----

func.func @invalid_kind_of_type_specified_expected(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.vector_load' invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %0 = affine.vector_load %m[%a] : memref<4xf32>, f32
  return
}

// -----

func.func @rw_specifier_has_to_be_read(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.prefetch' rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[%a], foo, locality<3>, data : memref<4xf32>
  return
}

// -----

func.func @attribute_localityhint_failed_to_satisfy_constraint(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.prefetch' op attribute 'localityHint' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3}}
  affine.prefetch %m[%a], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @cache_type_has_to_be_data(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.prefetch' cache type has to be 'data' or 'instr'}}
  affine.prefetch %m[%a], read, locality<3>, foo : memref<4xf32>
  return
}

// -----

func.func @affine_prefetch_affine_map_num_results(%m: memref<4xf32>) {
  // expected-error @below {{'affine.prefetch' op affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[], read, locality<3>, data : memref<4xf32>
  return
}

// -----

func.func @index_must_be_a_valid_dimension(%m: memref<4xf32>) {
  // expected-error @below {{'affine.prefetch' op index must be a valid dimension or symbol identifier}}
  affine.for %i = 0 to 4 { %x = "t.x"() : () -> index affine.prefetch %m[%x], read, locality<3>, data : memref<4xf32> }
  return
}

// -----

func.func @expected_two_stride_related_operands(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.dma_start' expected two stride related operands}}
  affine.dma_start %m[%a], %m[%a], %m[%a], %a, %a : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @expected_three_types(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.dma_start' expected three types}}
  affine.dma_start %m[%a], %m[%a], %m[%a], %a : memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @expected_dma_destination_to_be_of(%a: index, %f: f32, %m: memref<4xf32>) {
  // expected-error @below {{'affine.dma_start' op expected DMA destination to be of memref type}}
  affine.dma_start %m[%a], %f[%a], %m[%a], %a : memref<4xf32>, f32, memref<4xf32>
  return
}

// -----

func.func @expected_tag_to_be_of_memref(%a: index, %f: f32) {
  // expected-error @below {{custom op 'affine.dma_wait' expected tag to be of memref type}}
  affine.dma_wait %f[%a], %a : f32
  return
}

// -----

func.func @index_must_be_a_valid_dimension(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{'affine.dma_wait' op index must be a valid dimension or symbol identifier}}
  affine.for %i = 0 to 4 { %x = "t.x"() : () -> index affine.dma_wait %m[%x], %a : memref<4xf32> }
  return
}

// -----

func.func @the_number_of_region_arguments_and() {
  // expected-error @below {{'affine.parallel' op the number of region arguments (2) and the number of map groups for lower (1) and upper bound (1), and the number of steps (2) must all match}}
  affine.parallel (%i, %j) = (0) to (4) { }
  return
}

// -----

func.func @steps_must_be_constant_integers(%a: index) {
  // expected-error @below {{custom op 'affine.parallel' steps must be constant integers}}
  affine.parallel (%i) = (0) to (4) step (%a) { }
  return
}

// -----

func.func @expected_upper_bound_map_to_have() {
  // expected-error @below {{'affine.parallel' op expected upper bound map to have at least one result}}
  affine.parallel (%i) = (0) to (min()) { }
  return
}

// -----

func.func @expected_to() {
  // expected-error @below {{custom op 'affine.parallel' expected 'to'}}
  affine.parallel (%i) = (0) (4) { }
  return
}

// -----

func.func @a_reduction_must_be_specified_for() {
  // expected-error @below {{'affine.parallel' op a reduction must be specified for each output}}
  affine.parallel (%i) = (0) to (4) reduce ("addf") { }
  return
}

// -----

func.func @invalid_reduction_value_bad(%f: f32) {
  // expected-error @below {{custom op 'affine.parallel' invalid reduction value: "bad"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("bad") -> f32 { affine.yield %f : f32 }
  return
}

// -----

func.func @result_type_cannot_match_reduction_attribute(%f: f32) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %f : f32 }
  return
}

// -----

func.func @no_basis_element_may_be_statically(%a: index) {
  // expected-error @below {{'affine.delinearize_index' op no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %a into (0) : index, index
  return
}

// -----

func.func @should_return_an_index_for_each(%a: index) {
  // expected-error @below {{'affine.delinearize_index' op should return an index for each basis element and up to one extra index}}
  %0:3 = affine.delinearize_index %a into (2) : index, index, index
  return
}

// -----

func.func @should_be_passed_a_basis_element(%a: index) {
  // expected-error @below {{'affine.linearize_index' op should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%a] by (2, 3) : index
  return
}

// -----

func.func @expected_in_operand_list(%a: index) {
  // expected-error @below {{expected ')' in operand list}}
  %0 = affine.apply affine_map<(i) -> (i)>(%a
  return
}

// -----

func.func @expected_in_operand_list(%a: index) {
  // expected-error @below {{expected ']' in operand list}}
  %0 = affine.apply affine_map<()[i] -> (i)>()[%a
  return
}

// -----

func.func @yield_elsewhere() {
  "t.region"() ({
    // expected-error @below {{only terminates affine.if/for/parallel regions}}
    affine.yield
  }) : () -> ()
  return
}

// -----

// DIFFERS: affine/missing_bound_operand
func.func @bound_without_its_operand() {
  // expected-error @below {{operand count and affine map dimension and symbol count must match}}
  "affine.for"() <{lowerBoundMap = affine_map<(i) -> (i)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @transfer_without_a_map(%m: memref<4xf32>, %a: index) {
  // expected-error @below {{requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%m, %a) : (memref<4xf32>, index) -> ()
  return
}

// -----

func.func @size_of_a_later_and_malformed_view(%n: index) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    affine.for %j = 0 to %size {}
    %size = memref.dim %view, %c0 : memref<?xf32>
    // expected-error @+1 {{'memref.subview' op}}
    %view = "memref.subview"(%n) : (index) -> memref<?xf32>
  }
  return
}
