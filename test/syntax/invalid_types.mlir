// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics=only-expected

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
"case.x"() {a = i16777216} : () -> ()

// -----

// expected-error @below {{invalid element type for complex}}
"case.x"() {a = complex<index>} : () -> ()

// -----

// expected-error @below {{expected '>' in tuple type}}
"case.x"() {a = tuple<i1 i1>} : () -> ()

// -----

// expected-error @below {{expected '->' in function type}}
"case.x"() {a = (i1) i1} : () -> ()

// -----

// expected-error @below {{expected non-function type}}
"case.x"() {a = (nothing) -> ()} : () -> ()

// -----

// expected-error @below {{expected '<' in tensor type}}
"case.x"() {a = tensor 4} : () -> ()

// -----

// expected-error @below {{expected 'x' in dimension list}}
"case.x"() {a = tensor<4f32>} : () -> ()

// -----

// expected-error @below {{invalid dimension}}
"case.x"() {a = tensor<9223372036854775808xf32>} : () -> ()

// -----

// expected-error @below {{invalid tensor element type}}
"case.x"() {a = tensor<2xnone>} : () -> ()

// -----

// expected-error @below {{cannot apply encoding to unranked tensor}}
"case.x"() {a = tensor<*xf32, 1>} : () -> ()

// -----

// expected-error @below {{vector types must have positive constant sizes but got 2, 0}}
"case.x"() {a = vector<2x0xf32>} : () -> ()

// -----

// expected-error @below {{missing ']' closing scalable dimension}}
"case.x"() {a = vector<[2x3]xf32>} : () -> ()

// -----

// expected-error @below {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"case.x"() {a = vector<2xcomplex<f32>>} : () -> ()

// -----

// expected-error @below {{invalid memref element type}}
"case.x"() {a = memref<2xtensor<f32>>} : () -> ()

// -----

// expected-error @below {{expected ',' or '>' in memref type}}
"case.x"() {a = memref<f32 1>} : () -> ()

// -----

// expected-error @below {{multiple memory spaces specified in memref type}}
"case.x"() {a = memref<f32, 1, 2>} : () -> ()

// -----

// expected-error @below {{expected memory space to be last in memref type}}
"case.x"() {a = memref<f32, 1, strided<[]>>} : () -> ()

// -----

// expected-error @below {{unsupported memory space Attribute}}
"case.x"() {a = memref<f32, 1.0>} : () -> ()

// -----

// expected-error @below {{cannot have affine map for unranked memref type}}
"case.x"() {a = memref<*xf32, strided<[]>>} : () -> ()

// -----

// expected-error @below {{expected the number of strides to match the rank}}
"case.x"() {a = memref<2xf32, strided<[]>>} : () -> ()

// -----

// expected-error @below {{memref layout mismatch between rank and affine map: 1 != 2}}
"case.x"() {a = memref<2xf32, affine_map<(i, j) -> (i)>>} : () -> ()

// -----

// expected-error @below {{undefined symbol alias id 'missing'}}
"case.x"() {a = !missing} : () -> ()

// -----

// expected-error @below {{dialect 'func' provides no type parsing hook}}
"case.x"() {a = !func.thing} : () -> ()

// -----

// expected-error @below {{unbalanced '[' character in pretty dialect name}}
"case.x"() {a = !mine.pair<[>} : () -> ()
