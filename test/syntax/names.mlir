// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @space_before_a_result_number
// CHECK-NEXT:    %[[PAIR:.+]]:2 = "demo.pair"
// CHECK-NEXT:    return %[[PAIR]]#1, %[[PAIR]]#0
func.func @space_before_a_result_number() -> (f32, i8) {
  %pair:2 = "demo.pair"() : () -> (i8, f32)
  return %pair #1, %pair #0 : f32, i8
}

// CHECK-LABEL: func.func @op_without_a_mnemonic_is_of_no_dialect
// CHECK-NEXT:    "cf."() : () -> ()
func.func @op_without_a_mnemonic_is_of_no_dialect() {
  "cf."() : () -> ()
  return
}

// CHECK-LABEL: func.func @results_named_after_their_fields
// CHECK-NEXT:    %sin, %cos = math.sincos
func.func @results_named_after_their_fields(%angle: f32) {
  %both:2 = math.sincos %angle : f32
  return
}

// CHECK-LABEL: transform.named_sequence @declared_in_public(
module attributes {transform.with_named_sequence} {
  transform.named_sequence @declared_in_public(!transform.any_op {transform.readonly})
}

// CHECK: "demo.flags"() {bits = dense<[(false,true), (true,true)]> : tensor<2xcomplex<i1>>}
// DIFFERS: scalars/complex_booleans
"demo.flags"() {bits = dense<[(false, true), (true, true)]> : tensor<2xcomplex<i1>>} : () -> ()
