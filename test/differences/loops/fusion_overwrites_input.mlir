// DIFFERENCE: mlir-opt fuses a producer into a nest that overwrites what the producer has yet to read; pyopt refuses.
// RUN: pyopt %s -affine-loop-fusion --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -affine-loop-fusion | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: affine.for
// THEIRS: affine.for
// THEIRS-NOT: affine.for
func.func @add_first(%a: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 4 {
    %first = affine.load %a[0] : memref<4xi32>
    %x = affine.load %a[%i] : memref<4xi32>
    %y = arith.addi %x, %first : i32
    affine.store %y, %t[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %t[%i] : memref<4xi32>
    affine.store %x, %a[%i] : memref<4xi32>
  }
  return
}
