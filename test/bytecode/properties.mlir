// RUN: pyopt %s --allow-unregistered-dialect --emit-bytecode -o %t
// RUN: pyopt %t --allow-unregistered-dialect | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --allow-unregistered-dialect \
// RUN:   | FileCheck %s --check-prefixes=CHECK,THEIRS %}
// RUN: not pyopt %s --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=4 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TOO-OLD

// TOO-OLD: error: 'affine.linearize_index' op has 'disjoint', which bytecode version 4 cannot hold
// CHECK-LABEL: @native_property
// CHECK-NEXT:    affine.linearize_index disjoint
func.func @native_property(%i: index) {
  %0 = affine.linearize_index disjoint [%i, %i] by (2, 3) : index
  return
}

// CHECK-LABEL: @unknown_dialect
// CHECK-NEXT:    "my.op"() <{a = 1 : i64}> {b}
// CHECK-NEXT:    "my.op"() <"any attribute">
func.func @unknown_dialect() {
  "my.op"() <{a = 1}> {b} : () -> ()
  "my.op"() <"any attribute"> : () -> ()
  return
}

// CHECK-LABEL: @dialect_that_only_mlir_knows
// OURS-NEXT:     "emitc.literal"() {value = "x"}
// THEIRS-NEXT:   emitc.literal "x"
func.func @dialect_that_only_mlir_knows() {
  %0 = "emitc.literal"() <{value = "x"}> : () -> i32
  return
}
