// DIFFERENCE: Freeing a buffer in another memory space, an atomic update of a float and the like are lowered to valid IR, or left; mlir-opt fails on its own output.
// RUN: pyopt %s -split-input-file -convert-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -split-input-file -convert-to-llvm 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  llvm.addrspacecast
// THEIRS: error: 'llvm.call' op operand type mismatch
func.func @other_space(%m: memref<4xf32, 2>) {
  memref.dealloc %m : memref<4xf32, 2>
  return
}

// -----

// CHECK:  llvm.cmpxchg %{{.+}} : !llvm.ptr, i32
// THEIRS: error: 'llvm.cmpxchg' op operand #1 must be
func.func @float_update(%m: memref<f32>) -> f32 {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return %0 : f32
}

// -----

// CHECK:  math.fpowi
// THEIRS: error: 'llvm.intr.powi' op operand #1 must be
func.func @exponent_for_each_lane(%x: vector<2xf32>, %n: vector<2xi32>) -> vector<2xf32> {
  %0 = math.fpowi %x, %n : vector<2xf32>, vector<2xi32>
  return %0 : vector<2xf32>
}

// -----

// CHECK-LABEL:   llvm.func @unreachable_branch
// CHECK-COUNT-2:   llvm.br ^bb1(%{{.+}} : i64)
// THEIRS:        error: type mismatch for bb argument
func.func @unreachable_branch(%i: index) -> index {
  cf.br ^end(%i : index)
^end(%x: index):
  return %x : index
^unreachable(%y: index):
  cf.br ^end(%y : index)
}

// -----

// CHECK:  memref.atomic_rmw
// CHECK:  memref.generic_atomic_rmw
// THEIRS: error: 'llvm.atomicrmw' op expected LLVM IR integer type
func.func @atomics_of_odd_widths(%m: memref<i24>, %x: i24) {
  %0 = memref.atomic_rmw addi %x, %m[] : (i24, memref<i24>) -> i24
  %1 = memref.generic_atomic_rmw %m[] : memref<i24> {
  ^bb0(%old: i24):
    memref.atomic_yield %old : i24
  }
  return
}
