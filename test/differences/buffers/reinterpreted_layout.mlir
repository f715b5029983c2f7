// DIFFERENCE: mlir-opt removes a `memref.reinterpret_cast` to its source's type even if it sets another offset or stride; pyopt only for a static layout.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:        memref.reinterpret_cast
// THEIRS-LABEL: func.func @f(
// THEIRS-NEXT:  return %arg0
func.func @f(%m: memref<4xf32, strided<[?]>>) -> memref<4xf32, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2]
      : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %0 : memref<4xf32, strided<[?]>>
}
