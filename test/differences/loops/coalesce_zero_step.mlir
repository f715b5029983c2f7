// DIFFERENCE: mlir-opt coalesces loops whose step is zero, and divides by it; pyopt leaves them.
// RUN: pyopt %s -affine-loop-coalescing | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-coalescing | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: scf.for
// THEIRS: ceildiv 0
func.func @stuck(%from: index, %to: index, %a: memref<index>) {
  %c0 = arith.constant 0 : index
  scf.for %i = %from to %to step %c0 {
    scf.for %j = %from to %to step %c0 {
      memref.store %j, %a[] : memref<index>
    }
  }
  return
}
