// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @sum_rounds_to_its_type(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 2.560000e+02 : bf16
// CHECK-NEXT:    return %[[C]] : bf16
func.func @sum_rounds_to_its_type() -> bf16 {
  %a = arith.constant 256.0 : bf16
  %b = arith.constant 1.0 : bf16
  %r = arith.addf %a, %b : bf16
  return %r : bf16
}

// CHECK-LABEL: func.func @adding_negative_zero(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    return %[[X]] : f32
func.func @adding_negative_zero(%x: f32) -> f32 {
  %z = arith.constant -0.0 : f32
  %r = arith.addf %x, %z : f32
  return %r : f32
}

// CHECK-LABEL: func.func @adding_positive_zero_stays(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[ADDF:.+]] = arith.addf %[[X]], %[[C]] : f32
// CHECK-NEXT:    return %[[ADDF]] : f32
func.func @adding_positive_zero_stays(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.addf %x, %z : f32
  return %r : f32
}

// CHECK-LABEL: func.func @times_zero_stays(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[MULF:.+]] = arith.mulf %[[X]], %[[C]] fastmath<nnan> : f32
// CHECK-NEXT:    return %[[MULF]] : f32
func.func @times_zero_stays(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.mulf %x, %z fastmath<nnan> : f32
  return %r : f32
}

// CHECK-LABEL: func.func @times_zero_with_flags(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @times_zero_with_flags(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.mulf %x, %z fastmath<nnan,nsz> : f32
  return %r : f32
}

// CHECK-LABEL: func.func @over_one(
// CHECK-SAME:    %[[X:.+]]: vector<2xf16>)
// CHECK-NEXT:    return %[[X]] : vector<2xf16>
func.func @over_one(%x: vector<2xf16>) -> vector<2xf16> {
  %o = arith.constant dense<1.0> : vector<2xf16>
  %r = arith.divf %x, %o : vector<2xf16>
  return %r : vector<2xf16>
}

// CHECK-LABEL: func.func @over_zero(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0xFF800000 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @over_zero() -> f32 {
  %a = arith.constant 3.0 : f32
  %z = arith.constant -0.0 : f32
  %r = arith.divf %a, %z : f32
  return %r : f32
}

// CHECK-LABEL: func.func @nan_keeps_its_payload(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0xFFC00005 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @nan_keeps_its_payload() -> f32 {
  %a = arith.constant 3.0 : f32
  %n = arith.constant 0xFF800005 : f32
  %r = arith.subf %a, %n : f32
  return %r : f32
}

// CHECK-LABEL: func.func @wide_quotient_is_exact(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0.333333333333333333333333333333333317 : f128
// CHECK-NEXT:    return %[[C]] : f128
func.func @wide_quotient_is_exact() -> f128 {
  %a = arith.constant 1.0 : f128
  %b = arith.constant 3.0 : f128
  %r = arith.divf %a, %b : f128
  return %r : f128
}

// CHECK-LABEL: func.func @remainder_truncates(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -1.500000e+00 : f64
// CHECK-NEXT:    return %[[C]] : f64
func.func @remainder_truncates() -> f64 {
  %a = arith.constant -7.5 : f64
  %b = arith.constant 2.0 : f64
  %r = arith.remf %a, %b : f64
  return %r : f64
}

// CHECK-LABEL: func.func @zeros_are_ordered(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    return %[[C]] : f32
func.func @zeros_are_ordered() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: func.func @maxnum_ignores_nan(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    return %[[X]] : f32
func.func @maxnum_ignores_nan(%x: f32) -> f32 {
  %n = arith.constant 0x7FC00000 : f32
  %r = arith.maxnumf %x, %n : f32
  return %r : f32
}

// CHECK-LABEL: func.func @maximum_with_lowest(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    return %[[X]] : f32
func.func @maximum_with_lowest(%x: f32) -> f32 {
  %n = arith.constant 0xFF800000 : f32
  %r = arith.maximumf %n, %x : f32
  return %r : f32
}

// CHECK-LABEL: func.func @negated_twice(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    return %[[X]] : f32
func.func @negated_twice(%x: f32) -> f32 {
  %n = arith.negf %x : f32
  %r = arith.negf %n : f32
  return %r : f32
}

// CHECK-LABEL: func.func @negations_cancel(
// CHECK-SAME:    %[[X:.+]]: f32, %[[Y:.+]]: f32)
// CHECK-NEXT:    %[[DIVF:.+]] = arith.divf %[[X]], %[[Y]] fastmath<arcp> : f32
// CHECK-NEXT:    return %[[DIVF]] : f32
func.func @negations_cancel(%x: f32, %y: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %r = arith.divf %a, %b fastmath<arcp> : f32
  return %r : f32
}
