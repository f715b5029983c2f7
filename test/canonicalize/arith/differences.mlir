// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s
// Where mlir-opt changes a result; see docs/differences.md.

// CHECK-LABEL: func.func @wrapped_sum_loses_nsw(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant -56 : i8
// CHECK-NEXT:    %[[ADDI:.+]] = arith.addi %[[X]], %[[C]] overflow<nuw> : i8
// CHECK-NEXT:    return %[[ADDI]] : i8
func.func @wrapped_sum_loses_nsw(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %s = arith.addi %x, %c overflow<nsw, nuw> : i8
  %r = arith.addi %s, %c overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @negative_sum_loses_nuw(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant -7 : i8
// CHECK-NEXT:    %[[ADDI:.+]] = arith.addi %[[X]], %[[C]] : i8
// CHECK-NEXT:    return %[[ADDI]] : i8
func.func @negative_sum_loses_nuw(%x: i8) -> i8 {
  %c = arith.constant 9 : i8
  %d = arith.constant 2 : i8
  %s = arith.subi %x, %c overflow<nuw> : i8
  %r = arith.addi %s, %d overflow<nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @wrapped_product_loses_nsw(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant -128 : i8
// CHECK-NEXT:    %[[MULI:.+]] = arith.muli %[[X]], %[[C]] : i8
// CHECK-NEXT:    return %[[MULI]] : i8
func.func @wrapped_product_loses_nsw(%x: i8) -> i8 {
  %c = arith.constant 64 : i8
  %d = arith.constant 2 : i8
  %p = arith.muli %x, %c overflow<nsw> : i8
  %r = arith.muli %p, %d overflow<nsw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merged_truncation_loses_nuw(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[TRUNCI:.+]] = arith.trunci %[[X]] : i32 to i8
// CHECK-NEXT:    return %[[TRUNCI]] : i8
func.func @merged_truncation_loses_nuw(%x: i32) -> i8 {
  %a = arith.trunci %x : i32 to i16
  %r = arith.trunci %a overflow<nuw> : i16 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @logical_shift_loses_nsw(
// CHECK-SAME:    %[[X:.+]]: i16)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 8 : i16
// CHECK-NEXT:    %[[SHRUI:.+]] = arith.shrui %[[X]], %[[C]] : i16
// CHECK-NEXT:    %[[TRUNCI:.+]] = arith.trunci %[[SHRUI]] : i16 to i8
// CHECK-NEXT:    return %[[TRUNCI]] : i8
func.func @logical_shift_loses_nsw(%x: i16) -> i8 {
  %n = arith.constant 8 : i16
  %s = arith.shrsi %x, %n : i16
  %r = arith.trunci %s overflow<nsw> : i16 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @narrowing_index_round_trip_stays(
// CHECK-SAME:    %[[X:.+]]: index)
// CHECK-NEXT:    %[[INDEX_CASTUI:.+]] = arith.index_castui %[[X]] : index to i32
// CHECK-NEXT:    %[[INDEX_CASTUI2:.+]] = arith.index_castui %[[INDEX_CASTUI]] : i32 to index
// CHECK-NEXT:    return %[[INDEX_CASTUI2]] : index
func.func @narrowing_index_round_trip_stays(%x: index) -> index {
  %a = arith.index_castui %x : index to i32
  %r = arith.index_castui %a : i32 to index
  return %r : index
}

// CHECK-LABEL: func.func @double_rounding_stays(
// CHECK-SAME:    %[[X:.+]]: i64)
// CHECK-NEXT:    %[[SITOFP:.+]] = arith.sitofp %[[X]] : i64 to f64
// CHECK-NEXT:    %[[TRUNCF:.+]] = arith.truncf %[[SITOFP]] : f64 to f32
// CHECK-NEXT:    return %[[TRUNCF]] : f32
func.func @double_rounding_stays(%x: i64) -> f32 {
  %a = arith.sitofp %x : i64 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @conversion_that_may_give_nan_stays(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 1.000000e+00 : f8E4M3FN
// CHECK-NEXT:    %[[UITOFP:.+]] = arith.uitofp %[[X]] : i32 to f8E4M3FN
// CHECK-NEXT:    %[[CMPF:.+]] = arith.cmpf uno, %[[UITOFP]], %[[C]] : f8E4M3FN
// CHECK-NEXT:    return %[[CMPF]] : i1
func.func @conversion_that_may_give_nan_stays(%x: i32) -> i1 {
  %b = arith.constant 1.0 : f8E4M3FN
  %f = arith.uitofp %x : i32 to f8E4M3FN
  %r = arith.cmpf uno, %f, %b : f8E4M3FN
  return %r : i1
}

// CHECK-LABEL: func.func @dynamic_shape_has_no_constant(
// CHECK-SAME:    %[[X:.+]]: tensor<?xi8>)
// CHECK-NEXT:    %[[XORI:.+]] = arith.xori %[[X]], %[[X]] : tensor<?xi8>
// CHECK-NEXT:    return %[[XORI]] : tensor<?xi8>
func.func @dynamic_shape_has_no_constant(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.xori %x, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}

// CHECK-LABEL: func.func @infinity_has_no_finite_form(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0x7F800000 : f32
// CHECK-NEXT:    %[[TRUNCF:.+]] = arith.truncf %[[C]] : f32 to f4E2M1FN
// CHECK-NEXT:    return %[[TRUNCF]] : f4E2M1FN
func.func @infinity_has_no_finite_form() -> f4E2M1FN {
  %a = arith.constant 0x7F800000 : f32
  %r = arith.truncf %a : f32 to f4E2M1FN
  return %r : f4E2M1FN
}

// CHECK-LABEL: func.func @angle_of_origin(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @angle_of_origin() -> f32 {
  %z = arith.constant 0.0 : f32
  %r = math.atan2 %z, %z : f32
  return %r : f32
}

// CHECK-LABEL: func.func @complex_sum_rounds(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>, %[[W:.+]]: complex<f32>)
// CHECK-NEXT:    %[[ADD:.+]] = complex.add %[[Z]], %[[W]] : complex<f32>
// CHECK-NEXT:    %[[SUB:.+]] = complex.sub %[[ADD]], %[[W]] : complex<f32>
// CHECK-NEXT:    return %[[SUB]] : complex<f32>
func.func @complex_sum_rounds(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %s = complex.add %z, %w : complex<f32>
  %r = complex.sub %s, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @complex_zero_changes_signs(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    %[[C:.+]] = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[ADD:.+]] = complex.add %[[Z]], %[[C]] : complex<f32>
// CHECK-NEXT:    return %[[ADD]] : complex<f32>
func.func @complex_zero_changes_signs(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %z, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @complex_one_spoils_infinities(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    %[[C:.+]] = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[MUL:.+]] = complex.mul %[[Z]], %[[C]] : complex<f32>
// CHECK-NEXT:    return %[[MUL]] : complex<f32>
func.func @complex_one_spoils_infinities(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %z, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @logarithm_has_branches(
// CHECK-SAME:    %[[Z:.+]]: complex<f32>)
// CHECK-NEXT:    %[[EXP:.+]] = complex.exp %[[Z]] fastmath<fast> : complex<f32>
// CHECK-NEXT:    %[[LOG:.+]] = complex.log %[[EXP]] fastmath<fast> : complex<f32>
// CHECK-NEXT:    return %[[LOG]] : complex<f32>
func.func @logarithm_has_branches(%z: complex<f32>) -> complex<f32> {
  %e = complex.exp %z fastmath<fast> : complex<f32>
  %r = complex.log %e fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
