// RUN: pyopt %s --split-input-file --syntax=22 | FileCheck %s --check-prefix=NEW
// DIFFERS: syntax/old_releases
// RUN: pyopt %s --split-input-file | FileCheck %s --check-prefix=OLD

// NEW-LABEL: func.func @constants_go_by_their_value
// NEW-NEXT:    arith.constant 3 : i8
// NEW-NEXT:    constant @constants_go_by_their_value : () -> ()
// NEW-NEXT:    complex.constant [1.000000e+00, 2.000000e+00]
// OLD-LABEL: {{^ *}}func @constants_go_by_their_value
// OLD-NEXT:    %c3_i8 = constant 3 : i8
// OLD-NEXT:    %f = constant @constants_go_by_their_value
// OLD-NEXT:    = constant [1.000000e+00, 2.000000e+00]
func @constants_go_by_their_value() {
  %three = constant 3 : i8
  %self = constant @constants_go_by_their_value : () -> ()
  %z = constant [1.0, 2.0] : complex<f64>
  return
}

// NEW-LABEL: func.func @renamed_arithmetic
// NEW-NEXT:    arith.shrui
// NEW-NEXT:    arith.extsi
// NEW-NEXT:    math.absf
// NEW-NEXT:    arith.select
// NEW-NEXT:    cf.cond_br
// OLD-LABEL: func @renamed_arithmetic
// OLD-NEXT:    = shift_right_unsigned
// OLD-NEXT:    = sexti
// OLD-NEXT:    = absf
// OLD-NEXT:    = select
// OLD-NEXT:    {{^ *}}cond_br
func @renamed_arithmetic(%n: i8, %x: f32, %c: i1) {
  %shifted = shift_right_unsigned %n, %n : i8
  %wide = sexti %n : i8 to i16
  %size = absf %x : f32
  %chosen = select %c, %x, %size : f32
  cond_br %c, ^end, ^end
^end:
  return
}

// -----

// NEW-LABEL: func.func @dims_go_by_their_operand
// NEW-NEXT:    tensor.dim
// NEW-NEXT:    memref.dim
// NEW-NEXT:    arith.cmpi ult,
// NEW:       func.func private @declared(f32)
// OLD-LABEL: func @dims_go_by_their_operand
// OLD-NEXT:    %0 = dim %{{.*}} : tensor<?xf32>
// OLD-NEXT:    %1 = dim %{{.*}} : memref<?xf32>
// OLD-NEXT:    cmpi "ult", %0, %1 : index
// OLD:       func @declared(f32)
func @dims_go_by_their_operand(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index) {
  %a = dim %t, %i : tensor<?xf32>
  %b = dim %m, %i : memref<?xf32>
  %less = cmpi "ult", %a, %b : index
  return
}
func @declared(f32)

// -----

// NEW-LABEL: func.func @aliased_type(%{{.*}}: tensor<2xf32>)
// NEW-NEXT:    arith.constant dense_resource<__elided__> : tensor<2xf32>
// OLD-LABEL: func @aliased_type
// OLD-NEXT:    arith.constant opaque<"elided_large_const", "0xDEADBEEF"> : tensor<2xf32>
!pair = type tensor<2xf32>
func @aliased_type(%t: !pair) {
  %weights = arith.constant opaque<"_", "0xDEADBEEF"> : !pair
  return
}

// -----

// OLD-LABEL: func.func @mixed_eras_come_out_as_today
// OLD-NEXT:    arith.addf
// OLD-NEXT:    tensor.empty()
func.func @mixed_eras_come_out_as_today(%x: f32) {
  %sum = addf %x, %x : f32
  %empty = linalg.init_tensor [2] : tensor<2xf32>
  return
}

// -----

// OLD-LABEL: func.func @a_newer_flag_rules_out_the_era
// OLD-NEXT:    math.absf
// OLD-NEXT:    arith.addi %{{.*}} overflow<nsw>
func.func @a_newer_flag_rules_out_the_era(%x: f32, %n: i8) {
  %size = math.abs %x : f32
  %sum = arith.addi %n, %n overflow<nsw> : i8
  return
}
