// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: "case.scalars"
// CHECK-SAME: a = i0,
// CHECK-SAME: b = si7,
// CHECK-SAME: c = ui16777215,
// CHECK-SAME: d = index,
// CHECK-SAME: e = none,
// CHECK-SAME: f = f8E4M3B11FNUZ,
// CHECK-SAME: g = complex<i1>}
"case.scalars"() {
  a = i0,
  b = si007,
  c = ui16777215,
  d = index,
  e = none,
  f = f8E4M3B11FNUZ,
  g = complex<i1>
} : () -> ()

// CHECK-LABEL: "case.sizes_are_not_hex"
// CHECK-SAME: a = tensor<0xf32>,
// CHECK-SAME: b = tensor<0x0xbf16>,
// CHECK-SAME: c = tensor<4x?xf32>}
"case.sizes_are_not_hex"() {
  a = tensor<0xf32>,
  b = tensor<0x0xbf16>,
  c = tensor< 4 x ? x f32 >
} : () -> ()

// CHECK-LABEL: "case.tensors"
// CHECK-SAME: a = tensor<f32>,
// CHECK-SAME: b = tensor<*xi8>,
// CHECK-SAME: c = tensor<2xvector<3xf16>, 5 : i64>}
"case.tensors"() {
  a = tensor<f32>,
  b = tensor<*xi8>,
  c = tensor<2xvector<3xf16>, 5>
} : () -> ()

// CHECK-LABEL: "case.scalable_vectors"
// CHECK-SAME: a = vector<f32>,
// CHECK-SAME: b = vector<2x[4]xindex>}
"case.scalable_vectors"() {
  a = vector<f32>,
  b = vector<2x[4]xindex>
} : () -> ()

// CHECK-LABEL: "case.default_layouts_and_spaces_vanish"
// CHECK-SAME: a = memref<2x3xf32>,
// CHECK-SAME: b = memref<*xf32>,
// CHECK-SAME: c = memref<2xf32, strided<[1]>>}
"case.default_layouts_and_spaces_vanish"() {
  a = memref<2x3xf32, affine_map<(i, j) -> (i, j)>, 0>,
  b = memref<*xf32, 0 : i32>,
  c = memref<2xf32, strided<[1], offset: 0>>
} : () -> ()

// CHECK-LABEL: "case.memrefs"
// CHECK-SAME: a = memref<?x3xf32, strided<[?, -1], offset: ?>, 3>,
// CHECK-SAME: b = memref<2xmemref<f32>, "fast">,
// CHECK-SAME: c = memref<*xi1, 2 : i8>}
"case.memrefs"() {
  a = memref<?x3xf32, strided<[?, -1], offset: ?>, 3>,
  b = memref<2xmemref<f32>, "fast">,
  c = memref<*xi1, 2 : i8>
} : () -> ()

// CHECK-LABEL: "case.functions_and_tuples"
// CHECK-SAME: a = (i1) -> i2,
// CHECK-SAME: b = () -> (() -> ()),
// CHECK-SAME: c = tuple<>,
// CHECK-SAME: d = tuple<i1, tuple<f32>>}
"case.functions_and_tuples"() {
  a = (i1) -> (i2),
  b = () -> (() -> ()),
  c = tuple<>,
  d = tuple<i1, tuple<f32>>
} : () -> ()
