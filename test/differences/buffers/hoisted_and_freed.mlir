// DIFFERENCE: mlir-opt hoists an allocation out of the loop that frees it; pyopt leaves a buffer that is freed where it is.
// RUN: pyopt %s -buffer-loop-hoisting --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -buffer-loop-hoisting | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       scf.for
// CHECK-NEXT:    memref.alloc
// THEIRS:      memref.alloc
// THEIRS-NEXT: scf.for
func.func @f(%out: memref<2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %m = memref.alloc() : memref<2xi32>
    memref.copy %out, %m : memref<2xi32> to memref<2xi32>
    linalg.add ins(%m, %m : memref<2xi32>, memref<2xi32>) outs(%out : memref<2xi32>)
    memref.dealloc %m : memref<2xi32>
  }
  return
}
