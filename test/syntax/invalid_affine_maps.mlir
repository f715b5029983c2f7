// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @expected_attribute_value(%a: index) {
  // expected-error @below {{expected attribute value}}
  affine.for %i = 0 to 4 step %a { }
  return
}

// -----

func.func @expected_ssa_operand() {
  // expected-error @below {{expected SSA operand}}
  affine.for i = 0 to 4 { }
  return
}

// -----

func.func @expected() {
  // expected-error @below {{expected '='}}
  affine.for %i 0 to 4 { }
  return
}

// -----

func.func @non_affine_expression_at_least_one(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
  %0 = affine.load %m[%a * %a] : memref<4xf32>
  return
}

// -----

func.func @missing_right_operand_of_binary_operator(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{missing right operand of binary operator}}
  %0 = affine.load %m[%a + ] : memref<4xf32>
  return
}

// -----

func.func @expected_affine_expression(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{expected affine expression}}
  %0 = affine.load %m[%a,] : memref<4xf32>
  return
}

// -----

func.func @expected_in_affine_map(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{expected ']' in affine map}}
  %0 = affine.load %m[%a : memref<4xf32>
  return
}

// -----

func.func @use_of_undeclared_identifier(%m: memref<4xf32>) {
  // expected-error @below {{use of undeclared identifier}}
  %0 = affine.load %m[x] : memref<4xf32>
  return
}

// -----

func.func @no_expression_inside_parentheses(%m: memref<4xf32>) {
  // expected-error @below {{no expression inside parentheses}}
  %0 = affine.load %m[()] : memref<4xf32>
  return
}

// -----

func.func @missing_left_operand_of_binary_operator(%m: memref<4xf32>) {
  // expected-error @below {{missing left operand of binary operator}}
  %0 = affine.load %m[* 2] : memref<4xf32>
  return
}

// -----

func.func @expected(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{expected ')'}}
  %0 = affine.load %m[(%a] : memref<4xf32>
  return
}

// -----

func.func @expected_at_start_of_ssa_symbol(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{expected '(' at start of SSA symbol}}
  %0 = affine.load %m[symbol %a] : memref<4xf32>
  return
}

// -----

func.func @expected_ssa_identifier(%m: memref<4xf32>) {
  // expected-error @below {{expected ssa identifier}}
  %0 = affine.load %m[symbol(3)] : memref<4xf32>
  return
}

// -----

func.func @expected_in_affine_map(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{expected '[' in affine map}}
  %0 = affine.load %m %a] : memref<4xf32>
  return
}

// -----

func.func @expected(%a: index, %m: memref<4xf32>) {
  // expected-error @below {{expected ':'}}
  %0 = affine.load %m[%a] memref<4xf32>
  return
}

// -----

func.func @constant_too_large_for_index(%m: memref<4xf32>) {
  // expected-error @below {{constant too large for index}}
  %0 = affine.load %m[99999999999999999999] : memref<4xf32>
  return
}

// -----

func.func @expected() {
  // expected-error @below {{expected '('}}
  affine.parallel (%i) = 0 to (4) { }
  return
}

// -----

func.func @expected(%a: index) {
  // expected-error @below {{expected ']'}}
  %0 = affine.linearize_index [%a by (2) : index
  return
}

// -----

func.func @redefinition_of_identifier_i(%a: index) {
  // expected-error @below {{redefinition of identifier 'i'}}
  %0 = affine.apply affine_map<(i, i) -> (i)>(%a)
  return
}

// -----

func.func @expected_bare_identifier(%a: index) {
  // expected-error @below {{expected bare identifier}}
  %0 = affine.apply affine_map<(i, ) -> (i)>(%a)
  return
}

// -----

func.func @expected_or(%a: index) {
  // expected-error @below {{expected '->' or ':'}}
  %0 = affine.apply affine_map<(i) (i)>(%a)
  return
}

// -----

func.func @expected_in_dimensional_identifier_list(%a: index) {
  // expected-error @below {{expected ')' in dimensional identifier list}}
  %0 = affine.apply affine_map<(i -> (i)>(%a)
  return
}

// -----

func.func @expected_in_symbol_list(%a: index) {
  // expected-error @below {{expected ']' in symbol list}}
  %0 = affine.apply affine_map<(i)[s -> (i)>(%a)
  return
}

// -----

func.func @expected_in_affine_map_range(%a: index) {
  // expected-error @below {{expected '(' in affine map range}}
  %0 = affine.apply affine_map<(i) -> i>(%a)
  return
}

// -----

func.func @expected_in_affine_map_range(%a: index) {
  // expected-error @below {{expected ')' in affine map range}}
  %0 = affine.apply affine_map<(i) -> (i>(%a)
  return
}

// -----

func.func @expected_in_affine_map(%a: index) {
  // expected-error @below {{expected '>' in affine map}}
  %0 = affine.apply affine_map<(i) -> (i)(%a)
  return
}

// -----

func.func @expected_in_affine_map(%a: index) {
  // expected-error @below {{expected '<' in affine map}}
  %0 = affine.apply affine_map(i) -> (i)>(%a)
  return
}

// -----

func.func @expected_in_dimensional_identifier_list(%a: index) {
  // expected-error @below {{expected '(' in dimensional identifier list}}
  %0 = affine.apply affine_map<i) -> (i)>(%a)
  return
}

// -----

func.func @unexpected_ssa_identifier(%a: index) {
  // expected-error @below {{unexpected ssa identifier}}
  %0 = affine.apply affine_map<(i) -> (i + %a)>(%a)
  return
}

// -----

func.func @non_affine_expression_right_operand_of(%a: index) {
  // expected-error @below {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
  %0 = affine.apply affine_map<(i) -> (i mod i)>(%a)
  return
}

// -----

func.func @expected_affinemap_but_got_integerset(%a: index) {
  // expected-error @below {{expected AffineMap, but got IntegerSet}}
  %0 = affine.apply affine_map<(i) : (i >= 0)>(%a)
  return
}

// -----

func.func @expected_integerset_but_got_affinemap(%a: index) {
  // expected-error @below {{expected IntegerSet, but got AffineMap}}
  affine.if affine_set<(i) -> (i)>(%a) { }
  return
}

// -----

func.func @expected_affine_expr_or_affine_expr(%a: index) {
  // expected-error @below {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
  affine.if affine_set<(i) : (i)>(%a) { }
  return
}

// -----

func.func @expected_in_integer_set_constraint_list(%a: index) {
  // expected-error @below {{expected ')' in integer set constraint list}}
  affine.if affine_set<(i) : (i >= 0>(%a) { }
  return
}

// -----

func.func @expected_in_integer_set_constraint_list(%a: index) {
  // expected-error @below {{expected '(' in integer set constraint list}}
  affine.if affine_set<(i) : i >= 0)>(%a) { }
  return
}

// -----

func.func @expected_in_integer_set(%a: index) {
  // expected-error @below {{expected '>' in integer set}}
  affine.if affine_set<(i) : (i >= 0)(%a) { }
  return
}
