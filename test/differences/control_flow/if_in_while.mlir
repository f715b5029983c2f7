// DIFFERENCE: Moving an `scf.if` into a while loop's body, mlir-opt may pass on the *else* value or leave invalid IR; pyopt passes the *then* value.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect --split-input-file | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -canonicalize --allow-unregistered-dialect --split-input-file 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// The first has a result that is passed on twice; the second yields a value from earlier in the
// region.

// CHECK-LABEL: func.func @f(
// CHECK:       "other.use"(%arg1, %arg1)
// THEIRS-DAG:  "other.use"(%arg1, %arg0)
func.func @f(%x: f32, %y: f32) {
  %r:2 = scf.while : () -> (f32, f32) {
    %go = "other.more"() : () -> i1
    %v = scf.if %go -> f32 {
      "other.effect"() : () -> ()
      scf.yield %y : f32
    } else {
      scf.yield %x : f32
    }
    scf.condition(%go) %v, %v : f32, f32
  } do {
  ^body(%a: f32, %b: f32):
    "other.use"(%a, %b) : (f32, f32) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: func.func @earlier_value(
// CHECK:       %[[EARLY:.+]] = "other.value"
// CHECK-NEXT:  scf.condition(%{{.+}}) %[[EARLY]]
// THEIRS-DAG:  error: operand #0 does not dominate this use
func.func @earlier_value(%x: f32) {
  %r = scf.while : () -> f32 {
    %go = "other.more"() : () -> i1
    %early = "other.value"() : () -> f32
    %v = scf.if %go -> f32 {
      "other.effect"() : () -> ()
      scf.yield %early : f32
    } else {
      scf.yield %x : f32
    }
    scf.condition(%go) %v : f32
  } do {
  ^body(%a: f32):
    "other.use"(%a) : (f32) -> ()
    scf.yield
  }
  return
}
