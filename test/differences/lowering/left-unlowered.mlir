// DIFFERENCE: `math.absi`, `ctlz` and `cttz` on several rows, an atomic update that yields a value from outside and, under `-convert-to-llvm`, a `memref.reshape` to dynamic sizes are lowered; mlir-opt leaves them, and so cannot compile the program.
// RUN: pyopt %s -convert-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK-COUNT-2: llvm.intr.abs
// THEIRS:        math.absi
func.func @rows(%x: vector<2x4xi32>) -> vector<2x4xi32> {
  %0 = math.absi %x : vector<2x4xi32>
  return %0 : vector<2x4xi32>
}

// CHECK:  llvm.cmpxchg
// THEIRS: memref.generic_atomic_rmw
func.func @assign(%m: memref<i32>, %new: i32) -> i32 {
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%old: i32):
    memref.atomic_yield %new : i32
  }
  return %0 : i32
}

// CHECK-LABEL: llvm.func @loaded_size
// CHECK-NOT:     unrealized_conversion_cast
// CHECK:         llvm.return
// THEIRS:      memref.reshape
func.func @loaded_size(%m: memref<4xf32>, %s: memref<1xindex>) -> memref<?xf32> {
  %0 = memref.reshape %m(%s) : (memref<4xf32>, memref<1xindex>) -> memref<?xf32>
  return %0 : memref<?xf32>
}
