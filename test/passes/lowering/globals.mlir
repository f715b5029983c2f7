// RUN: pyopt %s -convert-to-llvm | pyopt-run - | FileCheck %s

memref.global @roots : memref<2xcomplex<f32>> = dense<[(1.0, 2.0), (3.0, 4.0)]>
memref.global @narrow : memref<2xf8E5M2> = dense<[1.0, -2.0]>

// The bits of -2.0 are 0xC0.
// CHECK: = -60
func.func @main() -> f32 {
  %one = arith.constant 1 : index
  %roots = memref.get_global @roots : memref<2xcomplex<f32>>
  %root = memref.load %roots[%one] : memref<2xcomplex<f32>>
  %four = complex.im %root : complex<f32>
  %narrow = memref.get_global @narrow : memref<2xf8E5M2>
  %number = memref.load %narrow[%one] : memref<2xf8E5M2>
  %bits = arith.bitcast %number : f8E5M2 to i8
  %widened = arith.sitofp %bits : i8 to f32
  %sum = arith.addf %four, %widened : f32
  return %sum : f32
}
