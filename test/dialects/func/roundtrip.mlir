// RUN: pyopt %s --allow-unregistered-dialect --split-input-file | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --mlir-print-op-generic | pyopt --allow-unregistered-dialect --split-input-file | FileCheck %s

// Declarations.
// CHECK-LABEL: func.func private @external(i32 {t.in}, f32) -> (i1 {t.out}) attributes {no_inline}
// CHECK-LABEL: func.func nested @higher_order() -> ((i32) -> i32)
func.func private @external(i32 {t.in}, f32) -> (i1 {t.out}) attributes {no_inline}
func.func nested @higher_order() -> ((i32) -> i32)

// -----

// Calls.
// CHECK-LABEL: func.func @calls(
// CHECK-SAME:      %[[ARG0:.+]]: i32 {t.in}) -> i32 {
// CHECK-NEXT:    %[[V0:.+]] = call @calls(%[[ARG0]]) {no_inline} : (i32) -> i32
// CHECK-NEXT:    %[[F:.+]] = constant @calls : (i32) -> i32
// CHECK-NEXT:    %[[V1:.+]] = call_indirect %[[F]](%[[V0]]) : (i32) -> i32
// CHECK-NEXT:    return {tag} %[[V1]] : i32
func.func @calls(%a: i32 {t.in}) -> i32 {
  %r = call @calls(%a) {no_inline} : (i32) -> i32
  %f = constant @calls : (i32) -> i32
  %q = call_indirect %f(%r) : (i32) -> i32
  return {tag} %q : i32
}

// -----

// Prefix is kept inside other ops.
// CHECK-LABEL: func.func @inside(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      func.call @inside(%[[ARG0]]) : (i1) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @inside(%a: i1) {
  scf.if %a {
    func.call @inside(%a) : (i1) -> ()
  }
  return
}
