// DIFFERENCE: A masked `maximumf` reduction fills the lanes that are off with -inf; mlir-opt fills them with -1e-45, which beats every negative lane.
// RUN: pyopt %s -convert-to-llvm --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  llvm.mlir.constant(dense<0xFF800000>
// THEIRS: llvm.mlir.constant(dense<-1.401300e-45>
func.func @largest(%x: vector<4xf32>, %mask: vector<4xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <maximumf>, %x : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}
