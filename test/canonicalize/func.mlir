// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

func.func private @negated(%x: f32) -> f32 {
  %r = arith.negf %x : f32
  return %r : f32
}

// CHECK-LABEL: func.func @constant_callee(
// CHECK-SAME:      %[[ARG0:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = call @negated(%[[ARG0]]) : (f32) -> f32
// CHECK-NEXT:    return %[[V0]] : f32
func.func @constant_callee(%x: f32) -> f32 {
  %f = constant @negated : (f32) -> f32
  %r = call_indirect %f(%x) : (f32) -> f32
  return %r : f32
}

// CHECK-LABEL: func.func @unknown_callee() {
// CHECK-NEXT:    %[[V0:.+]] = "t.make"() : () -> !t.pointer
// CHECK-NEXT:    %[[V1:.+]] = builtin.unrealized_conversion_cast %[[V0]] : !t.pointer to () -> ()
// CHECK-NEXT:    call_indirect %[[V1]]() : () -> ()
// CHECK-NEXT:    return
func.func @unknown_callee() {
  %f = "t.make"() : () -> !t.pointer
  %g = builtin.unrealized_conversion_cast %f : !t.pointer to () -> ()
  call_indirect %g() : () -> ()
  return
}
