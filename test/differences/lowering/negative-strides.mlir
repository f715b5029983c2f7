// DIFFERENCE: An address with a negative stride is not marked `nuw`; mlir-opt marks it, which makes it poison.
// RUN: pyopt %s -finalize-memref-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -finalize-memref-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  llvm.mul %{{.+}} overflow<nsw> :
// THEIRS: llvm.mul %{{.+}} overflow<nsw, nuw> :
func.func @backwards(%m: memref<4xf32, strided<[-1], offset: 3>>, %i: index) -> f32 {
  %0 = memref.load %m[%i] : memref<4xf32, strided<[-1], offset: 3>>
  return %0 : f32
}
