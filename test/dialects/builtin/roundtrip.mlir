// RUN: pyopt %s --allow-unregistered-dialect --split-input-file | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --mlir-print-op-generic | pyopt --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @conversion_casts(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: i32) {
// CHECK-NEXT:    %[[V0:.+]]:2 = builtin.unrealized_conversion_cast %[[ARG0]], %[[ARG1]] : f32, i32 to i1, i8 {tag}
// CHECK-NEXT:    %[[V1:.+]] = builtin.unrealized_conversion_cast to f64
// CHECK-NEXT:    return
func.func @conversion_casts(%x: f32, %i: i32) {
  %a:2 = builtin.unrealized_conversion_cast %x, %i : f32, i32 to i1, i8 {tag}
  %b = builtin.unrealized_conversion_cast to f64
  return
}

// -----

// Nested module.
// CHECK-LABEL: func.func private @first()
// CHECK-NEXT:  module @inner attributes {sym_visibility = "private", t.tag} {
func.func private @first()
module @inner attributes {sym_visibility = "private", t.tag} {
}
