// RUN: pyopt %s -convert-to-llvm --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: not pyopt %s -convert-to-llvm=filter-dialects=nonesuch 2>&1 | FileCheck %s --check-prefix=FILTER
// RUN: not pyopt %s -convert-ub-to-llvm=index-bitwidth=-1 2>&1 | FileCheck %s --check-prefix=WIDTH

// FILTER: error: dialect not loaded: nonesuch
// WIDTH:  error: {{.*}}index-bitwidth

// CHECK:   func.func @on_tensors
// WHY-DAG: a type has no counterpart in LLVM
func.func @on_tensors(%t: tensor<4xf32>) {
  return
}

// CHECK-LABEL: llvm.func @beyond_llvm
// DIFFERS: lowering/invalid-output
func.func @beyond_llvm(%x: f8E5M2, %m: memref<8x8xf32>, %i: index, %n: index, %wide: i128, %fine: i1) {
  // CHECK:   arith.addf
  // WHY-DAG: LLVM cannot compute with these floats
  %sum = arith.addf %x, %x : f8E5M2
  // CHECK:   memref.subview
  // WHY-DAG: -expand-strided-metadata must run first
  %view = memref.subview %m[%i, 0] [2, 8] [1, 1] : memref<8x8xf32> to memref<2x8xf32, strided<[8, 1], offset: ?>>
  // CHECK:   vector.load
  // WHY-DAG: the vectors have several dimensions
  %rows = vector.load %m[%i, %i] : memref<8x8xf32>, vector<2x2xf32>
  // CHECK:   vector.extract
  // WHY-DAG: LLVM picks a row only by a number that is written in the op
  %row = vector.extract %rows[%i] : vector<2xf32> from vector<2x2xf32>
  // CHECK:   vector.print
  // WHY-DAG: none wider than 64 bits
  vector.print %wide : i128
  scf.for %j = %i to %n step %i {
    // CHECK:   cf.assert
    // WHY-DAG: the region around it may have only one block
    cf.assert %fine, "not fine"
  }
  return
}
