// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @unary(
func.func @unary(%f: f32) {
  // CHECK-NEXT: math.absf %{{.+}} : f32
  %0 = math.absf %f : f32
  // CHECK-NEXT: math.acos %{{.+}} : f32
  %1 = math.acos %f : f32
  // CHECK-NEXT: math.acosh %{{.+}} : f32
  %2 = math.acosh %f : f32
  // CHECK-NEXT: math.asin %{{.+}} : f32
  %3 = math.asin %f : f32
  // CHECK-NEXT: math.asinh %{{.+}} : f32
  %4 = math.asinh %f : f32
  // CHECK-NEXT: math.atan %{{.+}} : f32
  %5 = math.atan %f : f32
  // CHECK-NEXT: math.atanh %{{.+}} : f32
  %6 = math.atanh %f : f32
  // CHECK-NEXT: math.cbrt %{{.+}} : f32
  %7 = math.cbrt %f : f32
  // CHECK-NEXT: math.ceil %{{.+}} : f32
  %8 = math.ceil %f : f32
  // CHECK-NEXT: math.cos %{{.+}} : f32
  %9 = math.cos %f : f32
  // CHECK-NEXT: math.cosh %{{.+}} : f32
  %10 = math.cosh %f : f32
  // CHECK-NEXT: math.erf %{{.+}} : f32
  %11 = math.erf %f : f32
  // CHECK-NEXT: math.erfc %{{.+}} : f32
  %12 = math.erfc %f : f32
  // CHECK-NEXT: math.exp %{{.+}} : f32
  %13 = math.exp %f : f32
  // CHECK-NEXT: math.exp2 %{{.+}} : f32
  %14 = math.exp2 %f : f32
  // CHECK-NEXT: math.expm1 %{{.+}} : f32
  %15 = math.expm1 %f : f32
  // CHECK-NEXT: math.floor %{{.+}} : f32
  %16 = math.floor %f : f32
  // CHECK-NEXT: math.log %{{.+}} : f32
  %17 = math.log %f : f32
  // CHECK-NEXT: math.log10 %{{.+}} : f32
  %18 = math.log10 %f : f32
  // CHECK-NEXT: math.log1p %{{.+}} : f32
  %19 = math.log1p %f : f32
  // CHECK-NEXT: math.log2 %{{.+}} : f32
  %20 = math.log2 %f : f32
  // CHECK-NEXT: math.round %{{.+}} : f32
  %21 = math.round %f : f32
  // CHECK-NEXT: math.roundeven %{{.+}} : f32
  %22 = math.roundeven %f : f32
  // CHECK-NEXT: math.rsqrt %{{.+}} : f32
  %23 = math.rsqrt %f : f32
  // CHECK-NEXT: math.sin %{{.+}} : f32
  %24 = math.sin %f : f32
  // CHECK-NEXT: math.sinh %{{.+}} : f32
  %25 = math.sinh %f : f32
  // CHECK-NEXT: math.sqrt %{{.+}} : f32
  %26 = math.sqrt %f : f32
  // CHECK-NEXT: math.tan %{{.+}} : f32
  %27 = math.tan %f : f32
  // CHECK-NEXT: math.tanh %{{.+}} : f32
  %28 = math.tanh %f : f32
  // CHECK-NEXT: math.trunc %{{.+}} : f32
  %29 = math.trunc %f : f32
  return
}

// CHECK-LABEL: func.func @several_operands(
func.func @several_operands(%i: i32, %f: f32) {
  // CHECK-NEXT: math.atan2 %{{.+}}, %{{.+}} fastmath<afn> : f32
  %0 = math.atan2 %f, %f fastmath<afn> : f32
  // CHECK-NEXT: math.copysign %{{.+}}, %{{.+}} fastmath<afn> : f32
  %1 = math.copysign %f, %f fastmath<afn> : f32
  // CHECK-NEXT: math.powf %{{.+}}, %{{.+}} fastmath<afn> : f32
  %2 = math.powf %f, %f fastmath<afn> : f32
  // CHECK-NEXT: math.fma %{{.+}}, %{{.+}}, %{{.+}} : f32
  %3 = math.fma %f, %f, %f : f32
  // CHECK-NEXT: math.clampf %{{.+}} to [%{{.+}}, %{{.+}}] fastmath<nnan> : f32
  %4 = math.clampf %f to [%f, %f] fastmath<nnan> : f32
  // CHECK-NEXT: math.fpowi %{{.+}}, %{{.+}} : f32, i32
  %5 = math.fpowi %f, %i : f32, i32
  // CHECK-NEXT: math.sincos %{{.+}} : f32
  %6:2 = math.sincos %f : f32
  return
}

// CHECK-LABEL: func.func @classes(
func.func @classes(%h: f16) {
  // CHECK-NEXT: math.isfinite %{{.+}} : f16
  %0 = math.isfinite %h : f16
  // CHECK-NEXT: math.isinf %{{.+}} : f16
  %1 = math.isinf %h : f16
  // CHECK-NEXT: math.isnormal %{{.+}} : f16
  %2 = math.isnormal %h : f16
  // CHECK-NEXT: math.isnan %{{.+}} {fastmath = #arith.fastmath<ninf>} : f16
  %3 = math.isnan %h {fastmath = #arith.fastmath<ninf>} : f16
  return
}

// CHECK-LABEL: func.func @integers(
func.func @integers(%i: i32, %v: vector<4xi32>) {
  // CHECK-NEXT: math.absi %{{.+}} : vector<4xi32>
  %0 = math.absi %v : vector<4xi32>
  // CHECK-NEXT: math.ctlz %{{.+}} : vector<4xi32>
  %1 = math.ctlz %v : vector<4xi32>
  // CHECK-NEXT: math.cttz %{{.+}} : vector<4xi32>
  %2 = math.cttz %v : vector<4xi32>
  // CHECK-NEXT: math.ctpop %{{.+}} : vector<4xi32>
  %3 = math.ctpop %v : vector<4xi32>
  // CHECK-NEXT: math.ipowi %{{.+}}, %{{.+}} : i32
  %4 = math.ipowi %i, %i : i32
  return
}
