// DIFFERENCE: mlir-opt accepts `memref.atomic_rmw maxnumf` on integers; pyopt rejects it.
// RUN: not pyopt %s 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  error: {{.*}} with kind 'maxnumf' expects a floating-point type
// THEIRS: memref.atomic_rmw maxnumf
func.func @f(%m: memref<i32>, %x: i32) {
  %old = memref.atomic_rmw maxnumf %x, %m[] : (i32, memref<i32>) -> i32
  return
}
