// Every builtin type, attribute and location survives, and so do those that are kept as text.
// DEFINE: %{show} = --allow-unregistered-dialect --mlir-print-debuginfo
// RUN: pyopt %s %{show} -o %t.text
// RUN: pyopt %s --allow-unregistered-dialect --emit-bytecode -o %t.ours
// RUN: pyopt %t.ours %{show} | diff %t.text -
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t.ours %{show} | diff %t.text - %}
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s --allow-unregistered-dialect --emit-bytecode \
// RUN:   | pyopt %{show} | diff %t.text - %}

"my.integers"() {a = true, b = -1 : i3, c = 255 : ui8, d = -129 : si16, e = 0 : i0, f = -1 : index,
  g = -9223372036854775808, h = 18446744073709551615 : ui64, i = -2 : i65, j = 5 : i200,
  k = 72057594037927936, l = 0 : i128} : () -> ()

"my.floats"() {a = -1.5 : f16, b = 2.0 : bf16, c = 0x7FC00001 : f32, d = -0.0, e = -3.0 : f80,
  f = 0.25 : f128, g = -1.0 : f8E5M2, h = -4.0 : tf32, i = -6.0 : f4E2M1FN} : () -> ()

"my.simple"() {a = "", b = "caf\C3\A9 \00\FF", c = "typed" : i32, d, e = [1, [unit], {x = i1}],
  f = @a, g = @a::@b::@"c d", "odd key" = {}, h = distinct[0]<1>, i = distinct[0]<1>,
  j = distinct[1]<1>} : () -> ()

"my.arrays"() {a = array<i1: true, false>, b = array<i8: -1>, c = array<i64>, d = array<f32: 1.5>,
  e = array<ui16: 65535>} : () -> ()

"my.elements"() {a = dense<true> : tensor<20xi1>, b = dense<false> : tensor<3xi1>,
  c = dense<[1, 0, 1, 1, 0, 0, 0, 0, 1]> : tensor<9xi1>, d = dense<[-1, 2]> : vector<2xi4>,
  e = dense<1.5> : tensor<1000x1000xf32>, f = dense<> : tensor<0xi32>, g = dense<7> : tensor<index>,
  h = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f64>>, i = dense<[1, -1]> : tensor<2xi65>,
  j = dense<["a", "b"]> : tensor<2x!my.string>, k = dense<"same"> : tensor<4x!my.string>,
  l = sparse<[[0, 1], [1, 2]], [1.0, 2.0]> : tensor<2x3xf32>, m = sparse<> : tensor<2xi8>,
  n = sparse<1, 5> : tensor<2x2xi8>, o = dense<[1.0, 4.0]> : tensor<2xtf32>} : () -> ()

"my.as_text"() {a = affine_map<(i)[n] -> (i + n)>, b = affine_set<(i) : (i >= 0)>,
  c = strided<[?, 1], offset: 4>, d = #arith.fastmath<nnan>, e = #my.thing<"x"> : i8} : () -> ()

"my.types"() {a = (i1, none) -> (tuple<>, tuple<f32, complex<f16>>), b = tensor<?x0xf32, "coded">,
  c = tensor<*xi8>, d = memref<f32>, e = memref<?x4xf32, strided<[?, 1]>, 3>, f = memref<*xf32>,
  g = memref<*xf32, "far">, h = vector<f32>, i = vector<[2]x3x[4]xi1>, j = !transform.any_op,
  k = memref<2x2xi8, affine_map<(i, j) -> (j, i)>>, l = !my.type<3>} : () -> ()

"my.located"() : () -> () loc(unknown)
"my.located"() : () -> () loc("a.py":300:70000)
"my.located"() : () -> () loc("a.py":1:2 to :9)
"my.located"() : () -> () loc("a.py":1:2 to 3:4)
"my.located"() : () -> () loc(callsite("f"("a.py":1:2) at "g"))
"my.located"() : () -> () loc(fused["a", "b"])
"my.located"() : () -> () loc(fused<"why">["a"])
