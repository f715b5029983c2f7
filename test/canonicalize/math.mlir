// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @square_root(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[1.500000e+00, 7.000000e+00]> : vector<2xf32>
// CHECK-NEXT:    return %[[C]] : vector<2xf32>
func.func @square_root() -> vector<2xf32> {
  %a = arith.constant dense<[2.25, 49.0]> : vector<2xf32>
  %r = math.sqrt %a : vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: func.func @outside_the_domain_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -1.000000e+00 : f32
// CHECK-NEXT:    %[[LOG:.+]] = math.log %[[C]] : f32
// CHECK-NEXT:    return %[[LOG]] : f32
func.func @outside_the_domain_stays() -> f32 {
  %a = arith.constant -1.0 : f32
  %r = math.log %a : f32
  return %r : f32
}

// CHECK-LABEL: func.func @pole(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0xFFF0000000000000 : f64
// CHECK-NEXT:    return %[[C]] : f64
func.func @pole() -> f64 {
  %a = arith.constant -1.0 : f64
  %r = math.log1p %a : f64
  return %r : f64
}

// CHECK-LABEL: func.func @overflow_keeps_sign(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0xFFF0000000000000 : f64
// CHECK-NEXT:    return %[[C]] : f64
func.func @overflow_keeps_sign() -> f64 {
  %a = arith.constant -1.0e4 : f64
  %r = math.sinh %a : f64
  return %r : f64
}

// CHECK-LABEL: func.func @half_precision_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 1.000000e+00 : f16
// CHECK-NEXT:    %[[EXP:.+]] = math.exp %[[C]] : f16
// CHECK-NEXT:    return %[[EXP]] : f16
func.func @half_precision_stays() -> f16 {
  %a = arith.constant 1.0 : f16
  %r = math.exp %a : f16
  return %r : f16
}

// CHECK-LABEL: func.func @power(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -3.200000e+01 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @power() -> f32 {
  %a = arith.constant -2.0 : f32
  %b = arith.constant 5.0 : f32
  %r = math.powf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: func.func @ties_to_even(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[0.000000e+00, 2.000000e+00, -2.000000e+00]> : tensor<3xf32>
// CHECK-NEXT:    return %[[C]] : tensor<3xf32>
func.func @ties_to_even() -> tensor<3xf32> {
  %a = arith.constant dense<[0.5, 1.5, -2.5]> : tensor<3xf32>
  %r = math.roundeven %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @ties_away(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[1.000000e+00, 2.000000e+00, -3.000000e+00]> : tensor<3xf32>
// CHECK-NEXT:    return %[[C]] : tensor<3xf32>
func.func @ties_away() -> tensor<3xf32> {
  %a = arith.constant dense<[0.5, 1.5, -2.5]> : tensor<3xf32>
  %r = math.round %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @ceiling_keeps_negative_zero(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -0.000000e+00 : bf16
// CHECK-NEXT:    return %[[C]] : bf16
func.func @ceiling_keeps_negative_zero() -> bf16 {
  %a = arith.constant -0.5 : bf16
  %r = math.ceil %a : bf16
  return %r : bf16
}

// CHECK-LABEL: func.func @sign_of_zero_is_copied(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -3.000000e+00 : f16
// CHECK-NEXT:    return %[[C]] : f16
func.func @sign_of_zero_is_copied() -> f16 {
  %a = arith.constant 3.0 : f16
  %b = arith.constant -0.0 : f16
  %r = math.copysign %a, %b : f16
  return %r : f16
}

// CHECK-LABEL: func.func @subnormal_is_not_normal(
// CHECK-NEXT:    %[[C:.+]] = arith.constant false
// CHECK-NEXT:    return %[[C]] : i1
func.func @subnormal_is_not_normal() -> i1 {
  %a = arith.constant 0x0001 : f16
  %r = math.isnormal %a : f16
  return %r : i1
}

// CHECK-LABEL: func.func @leading_zeros(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 10 : i16
// CHECK-NEXT:    return %[[C]] : i16
func.func @leading_zeros() -> i16 {
  %a = arith.constant 37 : i16
  %r = math.ctlz %a : i16
  return %r : i16
}

// CHECK-LABEL: func.func @trailing_zeros_of_zero(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 16 : i16
// CHECK-NEXT:    return %[[C]] : i16
func.func @trailing_zeros_of_zero() -> i16 {
  %a = arith.constant 0 : i16
  %r = math.cttz %a : i16
  return %r : i16
}

// CHECK-LABEL: func.func @integer_power_wraps(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -13 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @integer_power_wraps() -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 5 : i8
  %r = math.ipowi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @negative_power_of_zero_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i8
// CHECK-NEXT:    %[[C2:.+]] = arith.constant -1 : i8
// CHECK-NEXT:    %[[IPOWI:.+]] = math.ipowi %[[C]], %[[C2]] : i8
// CHECK-NEXT:    return %[[IPOWI]] : i8
func.func @negative_power_of_zero_stays() -> i8 {
  %a = arith.constant 0 : i8
  %b = arith.constant -1 : i8
  %r = math.ipowi %a, %b : i8
  return %r : i8
}
