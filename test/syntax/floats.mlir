// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: "case.six_digits_if_they_suffice"
// CHECK-SAME: a = 1.000000e-01 : f32,
// CHECK-SAME: b = -0.000000e+00 : f64,
// CHECK-SAME: c = 9.997550e-02 : f16,
// CHECK-SAME: d = 4.940660e-324 : f64}
"case.six_digits_if_they_suffice"() {
  a = 0.1 : f32,
  b = -0.0,
  c = 0.1 : f16,
  d = 4.9e-324
} : () -> ()

// CHECK-LABEL: "case.all_digits_otherwise"
// CHECK-SAME: a = 3.14159274 : f32,
// CHECK-SAME: b = 0.00123456784 : f32,
// CHECK-SAME: c = 1.2345679E+20 : f32,
// CHECK-SAME: d = 0.100000000000000005551 : f80,
// CHECK-SAME: e = 0.100000000000000005551115123125782702 : f128}
"case.all_digits_otherwise"() {
  a = 3.14159265 : f32,
  b = 0.00123456789 : f32,
  c = 1.23456789e20 : f32,
  d = 0.1 : f80,
  e = 0.1 : f128
} : () -> ()

// CHECK-LABEL: "case.hex_for_what_has_no_point"
// CHECK-SAME: a = 0x4996B438 : f32,
// CHECK-SAME: b = 0x7FC00001 : f32,
// CHECK-SAME: c = 0xFF80 : bf16}
"case.hex_for_what_has_no_point"() {
  a = 1234567.0 : f32,
  b = 0x7FC00001 : f32,
  c = 0xFF80 : bf16
} : () -> ()

// CHECK-LABEL: "case.overflow_depends_on_the_format"
// CHECK-SAME: a = 0x7C00 : f16,
// CHECK-SAME: b = 4.480000e+02 : f8E4M3FN,
// CHECK-SAME: c = 0x7F : f8E4M3FN,
// CHECK-SAME: d = 0x80 : f8E4M3FNUZ,
// CHECK-SAME: e = 6.000000e+00 : f4E2M1FN}
"case.overflow_depends_on_the_format"() {
  a = 65520.0 : f16,
  b = 464.0 : f8E4M3FN,
  c = 465.0 : f8E4M3FN,
  d = 1000.0 : f8E4M3FNUZ,
  e = 100.0 : f4E2M1FN
} : () -> ()

// CHECK-LABEL: "case.formats_without_a_negative_zero_or_any_zero"
// CHECK-SAME: a = 0.000000e+00 : f8E5M2FNUZ,
// CHECK-SAME: b = 5.877470e-39 : f8E8M0FNU,
// CHECK-SAME: c = 4.000000e+00 : f8E8M0FNU}
"case.formats_without_a_negative_zero_or_any_zero"() {
  a = -0.0 : f8E5M2FNUZ,
  b = 0.0 : f8E8M0FNU,
  c = 3.0 : f8E8M0FNU
} : () -> ()
