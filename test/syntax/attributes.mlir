// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: "case.integers_wrap_to_their_width"
// CHECK-SAME: a = -1 : i8,
// CHECK-SAME: b = 255 : ui8,
// CHECK-SAME: c = true,
// CHECK-SAME: d = 255 : i9,
// CHECK-SAME: e = -1 : i64,
// CHECK-SAME: f = 340282366920938463463374607431768211455 : ui128}
"case.integers_wrap_to_their_width"() {
  a = 255 : i8,
  b = 255 : ui8,
  c = -1 : i1,
  d = 0xFF : i9,
  e = 18446744073709551615,
  f = 340282366920938463463374607431768211455 : ui128
} : () -> ()

// CHECK-LABEL: "case.arrays_omit_default_types"
// CHECK-SAME: a = [1, 2 : i32, 1.500000e+00, 1.500000e+00 : f32, 0x7FF0000000000000 : f64, unit]}
"case.arrays_omit_default_types"() {
  a = [1, 2 : i32, 1.5, 1.5 : f32, 0x7FF0000000000000 : f64, unit]
} : () -> ()

// CHECK-LABEL: "case.strings_keep_their_bytes"
// CHECK-SAME: a = "tab\09 quote\22 slash\\ \C3\A9 \FF",
// CHECK-SAME: b = "typed" : i32}
"case.strings_keep_their_bytes"() {
  a = "tab\t quote\" slash\\ é \FF",
  b = "typed" : i32
} : () -> ()

// CHECK-LABEL: "case.dictionaries_are_sorted"
// CHECK-SAME: a = {x, "y y", z = 1 : i64}}
"case.dictionaries_are_sorted"() {
  a = {z = 1, "y y", "x" = unit}
} : () -> ()

// CHECK-LABEL: "case.symbols"
// CHECK-SAME: a = @plain,
// CHECK-SAME: b = @"two words"::@inner}
"case.symbols"() {
  a = @"plain",
  b = @"two words"::@inner
} : () -> ()

// CHECK-LABEL: "case.dense_arrays"
// CHECK-SAME: a = array<i1: true, false>,
// CHECK-SAME: b = array<i8: -1, -128>,
// CHECK-SAME: c = array<f16: 1.000000e+00, 0x7C00>,
// CHECK-SAME: d = array<i64>}
"case.dense_arrays"() {
  a = array<i1: true, false>,
  b = array<i8: 255, -128>,
  c = array<f16: 1., 0x7C00>,
  d = array<i64>
} : () -> ()

// CHECK-LABEL: "case.distinct_attributes_are_renumbered"
// CHECK-SAME: a = distinct[0]<>,
// CHECK-SAME: b = distinct[1]<1 : i64>,
// CHECK-SAME: c = distinct[0]<>}
"case.distinct_attributes_are_renumbered"() {
  a = distinct[7]<>,
  b = distinct[3]<1>,
  c = distinct[7]<unit>
} : () -> ()

// CHECK-LABEL: "case.other_dialects_pass_through"
// CHECK-SAME: a = #mine.plain,
// CHECK-SAME: b = #mine<"not a name">,
// CHECK-SAME: c = #mine.thing<(i1) -> [">"]> : i32,
// CHECK-SAME: d = !mine.pair<1, 2>,
// CHECK-SAME: e = #gpu.address_space<workgroup>,
// CHECK-SAME: f = !llvm.ptr<3>}
"case.other_dialects_pass_through"() {
  a = #mine<plain>,
  b = #mine<"not a name">,
  c = #mine.thing<(i1) -> [">"]> : i32,
  d = !mine<pair<1, 2>>,
  e = #gpu<address_space<workgroup>>,
  f = !llvm.ptr<3>
} : () -> ()
