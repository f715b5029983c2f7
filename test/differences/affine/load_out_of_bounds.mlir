// DIFFERENCE: mlir-opt folds a load beyond the end of a row of a constant global to an element of the next row; pyopt leaves it.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.load
// THEIRS: arith.constant 3
memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @f() -> i32 {
  %m = memref.get_global @table : memref<2x2xi32>
  %x = affine.load %m[0, 2] : memref<2x2xi32>
  return %x : i32
}
