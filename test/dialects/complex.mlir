// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @making(
func.func @making(%f: f32, %z: complex<f32>) {
  // CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
  %0 = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
  // CHECK-NEXT: complex.constant [1, 2] {tag = #complex.number<:f32 1.000000e+00, 5.000000e-01> : complex<f32>} : complex<i64>
  %1 = complex.constant [1, 2] {tag = #complex.number<:f32 1.000000e+00, 5.000000e-01> : complex<f32>} : complex<i64>
  // CHECK-NEXT: complex.create %{{.+}}, %{{.+}} : complex<f32>
  %2 = complex.create %f, %f : complex<f32>
  // CHECK-NEXT: complex.bitcast %{{.+}} : complex<f32> to i64
  %3 = complex.bitcast %z : complex<f32> to i64
  return
}

// CHECK-LABEL: func.func @unary(
func.func @unary(%z: complex<f32>) {
  // CHECK-NEXT: complex.abs %{{.+}} : complex<f32>
  %0 = complex.abs %z : complex<f32>
  // CHECK-NEXT: complex.angle %{{.+}} : complex<f32>
  %1 = complex.angle %z : complex<f32>
  // CHECK-NEXT: complex.conj %{{.+}} : complex<f32>
  %2 = complex.conj %z : complex<f32>
  // CHECK-NEXT: complex.cos %{{.+}} : complex<f32>
  %3 = complex.cos %z : complex<f32>
  // CHECK-NEXT: complex.exp %{{.+}} : complex<f32>
  %4 = complex.exp %z : complex<f32>
  // CHECK-NEXT: complex.expm1 %{{.+}} : complex<f32>
  %5 = complex.expm1 %z : complex<f32>
  // CHECK-NEXT: complex.im %{{.+}} : complex<f32>
  %6 = complex.im %z : complex<f32>
  // CHECK-NEXT: complex.log %{{.+}} : complex<f32>
  %7 = complex.log %z : complex<f32>
  // CHECK-NEXT: complex.log1p %{{.+}} : complex<f32>
  %8 = complex.log1p %z : complex<f32>
  // CHECK-NEXT: complex.neg %{{.+}} : complex<f32>
  %9 = complex.neg %z : complex<f32>
  // CHECK-NEXT: complex.re %{{.+}} : complex<f32>
  %10 = complex.re %z : complex<f32>
  // CHECK-NEXT: complex.rsqrt %{{.+}} : complex<f32>
  %11 = complex.rsqrt %z : complex<f32>
  // CHECK-NEXT: complex.sign %{{.+}} : complex<f32>
  %12 = complex.sign %z : complex<f32>
  // CHECK-NEXT: complex.sin %{{.+}} : complex<f32>
  %13 = complex.sin %z : complex<f32>
  // CHECK-NEXT: complex.sqrt %{{.+}} : complex<f32>
  %14 = complex.sqrt %z : complex<f32>
  // CHECK-NEXT: complex.tan %{{.+}} : complex<f32>
  %15 = complex.tan %z : complex<f32>
  // CHECK-NEXT: complex.tanh %{{.+}} : complex<f32>
  %16 = complex.tanh %z : complex<f32>
  return
}

// CHECK-LABEL: func.func @binary(
func.func @binary(%i: i32, %z: complex<f32>) {
  // CHECK-NEXT: complex.add %{{.+}}, %{{.+}} fastmath<nsz> : complex<f32>
  %0 = complex.add %z, %z fastmath<nsz> : complex<f32>
  // CHECK-NEXT: complex.atan2 %{{.+}}, %{{.+}} fastmath<nsz> : complex<f32>
  %1 = complex.atan2 %z, %z fastmath<nsz> : complex<f32>
  // CHECK-NEXT: complex.div %{{.+}}, %{{.+}} fastmath<nsz> : complex<f32>
  %2 = complex.div %z, %z fastmath<nsz> : complex<f32>
  // CHECK-NEXT: complex.mul %{{.+}}, %{{.+}} fastmath<nsz> : complex<f32>
  %3 = complex.mul %z, %z fastmath<nsz> : complex<f32>
  // CHECK-NEXT: complex.pow %{{.+}}, %{{.+}} fastmath<nsz> : complex<f32>
  %4 = complex.pow %z, %z fastmath<nsz> : complex<f32>
  // CHECK-NEXT: complex.sub %{{.+}}, %{{.+}} fastmath<nsz> : complex<f32>
  %5 = complex.sub %z, %z fastmath<nsz> : complex<f32>
  // CHECK-NEXT: complex.eq %{{.+}}, %{{.+}} : complex<f32>
  %6 = complex.eq %z, %z : complex<f32>
  // CHECK-NEXT: complex.neq %{{.+}}, %{{.+}} : complex<f32>
  %7 = complex.neq %z, %z : complex<f32>
  // CHECK-NEXT: complex.powi %{{.+}}, %{{.+}} : complex<f32>, i32
  %8 = complex.powi %z, %i : complex<f32>, i32
  return
}
