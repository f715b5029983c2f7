// DIFFERENCE: A broadcast to `vector<[1]xf32>` fills every lane; mlir-opt's lowering fills only the first.
// RUN: pyopt %s -convert-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       llvm.insertelement
// CHECK-NEXT:  llvm.shufflevector
// THEIRS:      llvm.insertelement
// THEIRS-NEXT: llvm.return
func.func @splat(%x: f32) -> vector<[1]xf32> {
  %0 = vector.broadcast %x : f32 to vector<[1]xf32>
  return %0 : vector<[1]xf32>
}
