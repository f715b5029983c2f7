// DIFFERENCE: mlir-opt overlooks the step of a loop whose start is no constant, and so finds dependences that cannot arise; pyopt does not, and may parallelize more.
// RUN: pyopt %s -affine-parallelize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-parallelize | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: affine.parallel
// THEIRS:        affine.for
// THEIRS-NEXT:     affine.parallel
func.func @every_other_element(%a: memref<8xindex>) {
  affine.for %i = 0 to 2 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to 8 step 2 {
      affine.store %i, %a[%j] : memref<8xindex>
    }
  }
  return
}
