// DIFFERENCE: mlir-opt makes invalid IR when it coalesces affine loops whose bounds vary with a loop around them; pyopt leaves them.
// RUN: pyopt %s -affine-loop-coalescing --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -affine-loop-coalescing 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-3: affine.for
// THEIRS: error:
func.func @triangle(%a: memref<3x3xindex>) {
  affine.for %n = 0 to 3 {
    affine.for %i = 0 to affine_map<(n) -> (n)>(%n) {
      affine.for %j = 0 to affine_map<(n) -> (n)>(%n) {
        affine.store %n, %a[%i, %j] : memref<3x3xindex>
      }
    }
  }
  return
}
