// DIFFERENCE: mlir-opt turns any load from a `bufferization.to_buffer` into an extraction from the tensor; pyopt does not if the buffer may be written to.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// A buffer that is passed to a function may be, unless it is `read_only`. Nor does pyopt replace a
// `to_buffer` by a copy whose dynamic layout cannot be allocated.

// CHECK:       memref.store
// CHECK-NEXT:  memref.load
// THEIRS:      memref.store
// THEIRS-NEXT: tensor.extract
func.func @f(%t: tensor<?xf32>, %x: f32, %i: index) -> f32 {
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %v = memref.load %m[%i] : memref<?xf32>
  return %v : f32
}
