// DIFFERENCE: mlir-opt replaces an element of a `tensor.generate` by its body even if that loads from memory written since; pyopt only if nothing between can write.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       memref.load
// CHECK:       memref.store
// CHECK-NEXT:  tensor.extract
// THEIRS:      memref.store
// THEIRS-NEXT: memref.load
func.func @f(%m: memref<4xf32>, %k: index, %y: f32) -> f32 {
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  memref.store %y, %m[%k] : memref<4xf32>
  %old = tensor.extract %t[%k] : tensor<4xf32>
  return %old : f32
}
