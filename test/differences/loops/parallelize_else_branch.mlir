// DIFFERENCE: When it looks for dependences, mlir-opt takes the condition of an `affine.if` to hold in its `else` branch too; pyopt does not.
// RUN: pyopt %s -affine-parallelize | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-parallelize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.for
// THEIRS: affine.parallel
func.func @all_but_the_first_add(%sum: memref<index>) {
  affine.for %i = 0 to 4 {
    affine.if affine_set<(i) : (i == 0)>(%i) {
      affine.store %i, %sum[] : memref<index>
    } else {
      %old = affine.load %sum[] : memref<index>
      %new = arith.addi %old, %i : index
      affine.store %new, %sum[] : memref<index>
    }
  }
  return
}
