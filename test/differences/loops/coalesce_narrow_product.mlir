// DIFFERENCE: mlir-opt coalesces loops that count in a narrow integer type even if the product of their lengths may overflow it; pyopt leaves them.
// RUN: pyopt %s -affine-loop-coalescing | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-coalescing | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: scf.for
// THEIRS:        %[[PRODUCT:.+]] = arith.muli %arg0, %arg0 : i8
// THEIRS-NEXT:   scf.for {{.+}} to %[[PRODUCT]]
func.func @square(%n: i8, %m: memref<i8>) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  scf.for %i = %c0 to %n step %c1 : i8 {
    scf.for %j = %c0 to %n step %c1 : i8 {
      memref.store %j, %m[] : memref<i8>
    }
  }
  return
}
