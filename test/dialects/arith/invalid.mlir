// RUN: pyopt %s --split-input-file --verify-diagnostics
// The errors of arith, math, complex and ub.

func.func @extension_narrows(%i: i32) {
  // expected-error @below {{'arith.extsi' op operand type 'i32' and result type 'i8' are cast incompatible}}
  %0 = arith.extsi %i : i32 to i8
  return
}

// -----

func.func @truncation_widens(%f: f32) {
  // expected-error @below {{'arith.truncf' op operand type 'f32' and result type 'f64' are cast incompatible}}
  %0 = arith.truncf %f : f32 to f64
  return
}

// -----

func.func @scaling_narrows(%f: f32) {
  // expected-error @below {{'arith.scaling_extf' op operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %f, %f : f32, f32 to f16
  return
}

// -----

func.func @index_cast_without_index(%i: i32) {
  // expected-error @below {{'arith.index_cast' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.index_cast %i : i32 to i64
  return
}

// -----

func.func @bitcast_changes_width(%i: i32) {
  // expected-error @below {{'arith.bitcast' op operand type 'i32' and result type 'f64' are cast incompatible}}
  %0 = arith.bitcast %i : i32 to f64
  return
}

// -----

func.func @cast_forgets_size(%t: tensor<4xi32>) {
  // expected-error @below {{'arith.extui' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extui %t : tensor<4xi32> to tensor<?xi64>
  return
}

// -----

func.func @cast_becomes_scalable(%v: vector<4xi32>) {
  // expected-error @below {{'arith.extui' op requires the same shape for all operands and results}}
  %0 = arith.extui %v : vector<4xi32> to vector<[4]xi64>
  return
}

// -----

func.func @unknown_predicate(%i: i32) {
  // expected-error @below {{custom op 'arith.cmpi' expected string or keyword containing one of the following enum values for attribute 'predicate' [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]}}
  %0 = arith.cmpi lt, %i, %i : i32
  return
}

// -----

func.func @unknown_quoted_predicate(%f: f32) {
  // expected-error @below {{custom op 'arith.cmpf' invalid predicate attribute specification: "lt"}}
  %0 = arith.cmpf "lt", %f, %f : f32
  return
}

// -----

func.func @comparison_of_floats(%f: f32) {
  // expected-error @below {{custom op 'arith.cmpi' 'lhs' must be signless-integer-like, but got 'f32'}}
  %0 = arith.cmpi eq, %f, %f : f32
  return
}

// -----

func.func @comparison_loses_shape(%t: tensor<4xi32>) {
  // expected-error @below {{'arith.cmpi' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpi"(%t, %t) <{predicate = 0}> : (tensor<4xi32>, tensor<4xi32>) -> i1
  return
}

// -----

func.func @unknown_flag(%i: i32) {
  // expected-error @below {{custom op 'arith.addi' expected ::mlir::arith::IntegerOverflowFlags to be one of: none, nsw, nuw}}
  %0 = arith.addi %i, %i overflow<wrap> : i32
  return
}

// -----

func.func @unknown_rounding(%f: f32) {
  // expected-error @below {{custom op 'arith.truncf' invalid roundingmode attribute specification: "sideways"}}
  %0 = arith.truncf %f "sideways" : f32 to f16
  return
}

// -----

func.func @signed_constant() {
  // expected-error @below {{'arith.constant' op integer return type must be signless}}
  %0 = arith.constant 4 : si8
  return
}

// -----

func.func @untyped_constant() {
  // expected-error @below {{custom op 'arith.constant' invalid kind of attribute specified}}
  %0 = arith.constant [4]
  return
}

// -----

func.func @constant_of_other_type() {
  // expected-error @below {{'arith.constant' op failed to verify that all of {value, result} have same type}}
  %0 = "arith.constant"() <{value = 4 : i8}> : () -> i16
  return
}

// -----

func.func @text_constant() {
  // expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %0 = arith.constant "four"
  return
}

// -----

func.func @scalable_list() {
  // expected-error @below {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @missing_arm(%i: i32, %p: i1) {
  // expected-error @below {{custom op 'arith.select' expected 3 operands}}
  %0 = arith.select %p, %i : i32
  return
}

// -----

func.func @arms_differ(%i: i32, %f: f32, %p: i1) {
  // expected-error @below {{'arith.select' op failed to verify that all of {true_value, false_value, result} have same type}}
  %0 = "arith.select"(%p, %i, %f) : (i1, i32, f32) -> i32
  return
}

// -----

func.func @mask_of_other_shape(%v: vector<4xi32>, %mask: vector<2xi1>) {
  // expected-error @below {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %mask, %v, %v : vector<2xi1>, vector<4xi32>
  return
}

// -----

func.func @halves_differ(%i: i32) {
  // expected-error @below {{'arith.mului_extended' op failed to verify that all of {lhs, rhs, low, high} have same type}}
  %0:2 = "arith.mului_extended"(%i, %i) : (i32, i32) -> (i32, i8)
  return
}

// -----

func.func @power_changes_type(%i: i32, %f: f32) {
  // expected-error @below {{'math.fpowi' op failed to verify that all of {lhs, result} have same type}}
  %0 = "math.fpowi"(%f, %i) : (f32, i32) -> f64
  return
}

// -----

func.func @not_complex(%f: f32) {
  // expected-error @below {{custom op 'complex.neg' invalid kind of type specified: expected builtin.complex, but found 'f32'}}
  %0 = complex.neg %f : f32
  return
}

// -----

func.func @modulus_of_other_type(%z: complex<f32>) {
  // expected-error @below {{'complex.abs' op failed to verify that complex element type matches result type}}
  %0 = "complex.abs"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @one_part() {
  // expected-error @below {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @parts_are_not_numbers() {
  // expected-error @below {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %0 = complex.constant ["a", "b"] : complex<f64>
  return
}

// -----

func.func @parts_of_other_type() {
  // expected-error @below {{'complex.constant' op requires attribute's element types ('f64', 'f64') to match the element type of the op's return type ('f16')}}
  %0 = complex.constant [1.0, 2.0] : complex<f16>
  return
}

// -----

func.func @bitcast_without_complex(%f: f32) {
  // expected-error @below {{'complex.bitcast' op requires that either input or output has a complex type}}
  %0 = complex.bitcast %f : f32 to i32
  return
}

// -----

func.func @bitcast_of_tensor(%t: tensor<4xi32>) {
  // expected-error @below {{'complex.bitcast' op operand must be int/float/complex}}
  %0 = complex.bitcast %t : tensor<4xi32> to complex<f64>
  return
}

// -----

func.func @bitcast_drops_a_part(%z: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op casting bitwidths do not match}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @poison_of_a_number() {
  // expected-error @below {{custom op 'ub.poison' invalid kind of attribute specified}}
  %0 = ub.poison <3> : i32
  return
}
