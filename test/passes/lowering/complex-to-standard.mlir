// RUN: pyopt %s -convert-complex-to-standard --verify-semantics | FileCheck %s
// RUN: pyopt %s -convert-complex-to-standard=complex-range=basic --verify-semantics \
// RUN:   | FileCheck %s --check-prefix=BASIC

// CHECK-LABEL: func.func @functions
// CHECK-NOT:     = complex.{{[^cri]|co|rs}}
func.func @functions(%i: i4, %j: i4) -> (complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, f64, f64) {
  %offset = arith.constant 0.25 : f64
  %whole = arith.sitofp %i : i4 to f64
  %x = arith.addf %whole, %offset : f64
  %y = arith.sitofp %j : i4 to f64
  %z = complex.create %x, %y : complex<f64>
  %conj = complex.conj %z : complex<f64>
  %cos = complex.cos %z : complex<f64>
  %sin = complex.sin %z : complex<f64>
  %exp = complex.exp %z : complex<f64>
  %expm1 = complex.expm1 %z : complex<f64>
  %log = complex.log %z : complex<f64>
  %log1p = complex.log1p %z : complex<f64>
  %sign = complex.sign %z : complex<f64>
  %sqrt = complex.sqrt %z : complex<f64>
  %rsqrt = complex.rsqrt %z : complex<f64>
  %tan = complex.tan %z : complex<f64>
  %tanh = complex.tanh %z : complex<f64>
  %abs = complex.abs %z : complex<f64>
  %angle = complex.angle %z : complex<f64>
  return %conj, %cos, %sin, %exp, %expm1, %log, %log1p, %sign, %sqrt, %rsqrt, %tan, %tanh, %abs, %angle
    : complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, f64, f64
}

// CHECK-LABEL: func.func @division
// CHECK:         math.copysign
// BASIC-LABEL: func.func @division
// BASIC-NOT:     arith.select
// BASIC:         return
func.func @division(%i: i8, %j: i8) -> complex<f64> {
  %x = arith.sitofp %i : i8 to f64
  %y = arith.sitofp %j : i8 to f64
  %two = arith.constant 2.0 : f64
  %z = complex.create %x, %y : complex<f64>
  %w = complex.create %y, %two : complex<f64>
  %0 = complex.div %z, %w : complex<f64>
  return %0 : complex<f64>
}

// CHECK-LABEL: func.func @power
// CHECK:         math.powf {{.+}} fastmath<contract>
func.func @power(%i: i8) -> complex<f64> {
  %x = arith.sitofp %i : i8 to f64
  %two = arith.constant 2.0 : f64
  %three = arith.constant 3 : i32
  %z = complex.create %x, %two : complex<f64>
  %0 = complex.powi %z, %three fastmath<contract> : complex<f64>, i32
  return %0 : complex<f64>
}
