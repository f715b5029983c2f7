// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{custom op 'func.func' expected SSA identifier}}
func.func @f(%a: i32, f32) {
  return
}

// -----

// expected-error @below {{custom op 'func.func' expected type instead of SSA identifier}}
func.func private @f(i32, %a: f32)

// -----

// expected-error @below {{expected non-function type}}
func.func private @f(i32, )

// -----

// expected-error @below {{custom op 'func.func' expected non-empty function body}}
func.func @f() {}

// -----

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @f()

// -----

// expected-error @below {{custom op 'func.func' 'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary}}
func.func @f() attributes {sym_name = "g"} {
  return
}

// -----

// expected-error @below {{'func.func' op entry block must have 1 arguments to match function signature}}
func.func private @f(i32) {
  return
}

// -----

// expected-error @below {{'func.func' op type of entry block argument #0('f32') must match the type of the corresponding argument in function signature('i32')}}
func.func private @f(i32) {
^bb0(%a: f32):
  return
}

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
func.func private @f(i32 {plain})

// -----

// expected-error @below {{'func.func' op results may only have dialect attributes}}
func.func private @f() -> (i32 {plain})

// -----

// expected-error @below {{'func.func' op expects argument attribute array to have the same number of elements as the number of function arguments, got 0, but expected 1}}
func.func private @f(i32) attributes {arg_attrs = []}

// -----

func.func @f() -> i32 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%a: f32) -> i32 {
  // expected-error @below {{type of return operand 0 ('f32') doesn't match function result type ('i32') in function @f}}
  return %a : f32
}

// -----

// expected-error @below {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

func.func @f() {
  // expected-error @below {{custom op 'func.call' invalid kind of attribute specified}}
  call @f::@g() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.call' op 'g' does not reference a valid function}}
  call @g() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'func.call' op incorrect number of operands for callee}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  %b = arith.constant true
  // expected-error @below {{'func.call' op operand type mismatch: expected operand type 'i32', but provided 'i1' for operand number 0}}
  call @f(%b) : (i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.call' op incorrect number of results for callee}}
  %r = call @f() : () -> i32
  return
}

// -----

func.func @f() -> f32 {
  // expected-error @below {{'func.call' op result type mismatch at index 0}}
  // expected-note @below {{      op result types: 'i32'}}
  // expected-note @below {{function result types: 'f32'}}
  %r = call @f() : () -> i32
  ub.unreachable
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to undefined function 'g'}}
  %g = constant @g : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to function with mismatched type}}
  %g = constant @f : () -> i32
  return
}

// -----

func.func @f(%g: (i32) -> ()) {
  // expected-error @below {{'func.call_indirect' op failed to verify that callee input types match argument types}}
  "func.call_indirect"(%g) : ((i32) -> ()) -> ()
  return
}

// -----

func.func @f(%g: () -> i32) {
  // expected-error @below {{'func.call_indirect' op failed to verify that callee result types match result types}}
  "func.call_indirect"(%g) : (() -> i32) -> ()
  return
}
