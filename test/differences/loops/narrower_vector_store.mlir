// DIFFERENCE: mlir-opt erases a vector store that a shorter one only partly overwrites; pyopt keeps it.
// RUN: pyopt %s -affine-scalrep --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-scalrep | FileCheck %s --check-prefix=THEIRS %}

// CHECK: affine.vector_store {{.*}} vector<4xi32>
// THEIRS-NOT: affine.vector_store {{.*}} vector<4xi32>
func.func @partly(%a: memref<4xi32>, %long: vector<4xi32>, %short: vector<2xi32>) {
  affine.vector_store %long, %a[0] : memref<4xi32>, vector<4xi32>
  affine.vector_store %short, %a[0] : memref<4xi32>, vector<2xi32>
  return
}
