// DIFFERENCE: mlir-opt compares only the first lanes of vector accesses when it looks for dependences; pyopt compares all.
// RUN: pyopt %s -affine-parallelize | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-parallelize | FileCheck %s --check-prefix=THEIRS %}

// CHECK: affine.for
// THEIRS: affine.parallel
func.func @overlapping(%a: memref<8xi32>, %v: vector<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.vector_store %v, %a[%i] : memref<8xi32>, vector<4xi32>
  }
  return
}
