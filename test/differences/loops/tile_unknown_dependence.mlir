// DIFFERENCE: mlir-opt tiles nests with dependences that it overlooks, as in calls, views and accesses that are not affine; pyopt refuses unless it can prove that no two accesses change places.
// RUN: pyopt %s -affine-loop-tile=tile-size=2 --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-tile=tile-size=2 | FileCheck %s --check-prefix=THEIRS %}

// CHECK-NOT: step
// THEIRS: step 2
func.func @skewed(%a: memref<5x5xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %next = affine.apply affine_map<(j) -> (j + 1)>(%j)
      %x = memref.load %a[%i, %next] : memref<5x5xi32>
      affine.store %x, %a[%i + 1, %j] : memref<5x5xi32>
    }
  }
  return
}
