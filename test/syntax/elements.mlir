// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=4 | FileCheck %s

// CHECK-LABEL: "case.equal_elements_are_a_splat"
// CHECK-SAME: a = dense<7> : tensor<2x2xi8>,
// CHECK-SAME: b = dense<1> : tensor<5xi16>,
// CHECK-SAME: c = dense<1.000000e+00> : tensor<1000000000x1000000000xf32>}
"case.equal_elements_are_a_splat"() {
  a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi8>,
  b = dense<"0x0100"> : tensor<5xi16>,
  c = dense<1.0> : tensor<1000000000x1000000000xf32>
} : () -> ()

// CHECK-LABEL: "case.lists"
// CHECK-SAME: a = dense<{{\[\[}}1, -2], [16, -1]]> : tensor<2x2xi8>,
// CHECK-SAME: b = dense<[(1.000000e+00,0xFF800000), (0.000000e+00,-2.500000e+00)]> : tensor<2xcomplex<f32>>,
// CHECK-SAME: c = dense<["one", "two"]> : tensor<2x!mine.text>}
"case.lists"() {
  a = dense<[[1, -2], [0x10, 255]]> : tensor<2x2xi8>,
  b = dense<[(1.0, 0xFF800000), (0., -2.5)]> : tensor<2xcomplex<f32>>,
  c = dense<["one", "two"]> : tensor<2x!mine.text>
} : () -> ()

// CHECK-LABEL: "case.empty"
// CHECK-SAME: a = dense<> : tensor<2x0xi32>,
// CHECK-SAME: b = dense<> : tensor<0xf32>}
"case.empty"() {
  a = dense<[[], []]> : tensor<2x0xi32>,
  b = dense<> : tensor<0xf32>
} : () -> ()

// CHECK-LABEL: "case.booleans_are_packed_in_hex"
// CHECK-SAME: a = dense<[true, false, true]> : tensor<3xi1>,
// CHECK-SAME: b = dense<true> : tensor<20xi1>,
// CHECK-SAME: c = dense<"0x0101"> : tensor<9xi1>}
"case.booleans_are_packed_in_hex"() {
  a = dense<"0x05"> : tensor<3xi1>,
  b = dense<"0xFF"> : tensor<20xi1>,
  c = dense<[true, false, false, false, false, false, false, false, true]> : tensor<9xi1>
} : () -> ()

// CHECK-LABEL: "case.hex_above_the_limit"
// CHECK-SAME: a = dense<"0x010203040F"> : tensor<5xi4>,
// CHECK-SAME: b = dense<"0x010000020000030000040000FFFF01"> : tensor<5xi17>}
"case.hex_above_the_limit"() {
  a = dense<[1, 2, 3, 4, -1]> : tensor<5xi4>,
  b = dense<[1, 2, 3, 4, -1]> : tensor<5xi17>
} : () -> ()

// CHECK-LABEL: "case.sparse"
// CHECK-SAME: a = sparse<{{\[\[}}0, 1], [1, 0]], 5> : tensor<2x2xi32>,
// CHECK-SAME: b = sparse<[2, 0], [1.000000e+00, 2.000000e+00]> : tensor<3xf16>,
// CHECK-SAME: c = sparse<> : tensor<4xi1>}
"case.sparse"() {
  a = sparse<[[0, 1], [1, 0]], [5, 5]> : tensor<2x2xi32>,
  b = sparse<[2, 0], [1.0, 2.0]> : tensor<3xf16>,
  c = sparse<> : tensor<4xi1>
} : () -> ()
