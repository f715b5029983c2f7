// RUN: not pyopt %s -lower-affine 2>&1 | FileCheck %s

// CHECK: error: 'affine.parallel' op has a step that is not positive
func.func @a_step_of_zero_is_refused(%last: memref<index>) {
  affine.parallel (%i) = (0) to (4) step (0) {
    memref.store %i, %last[] : memref<index>
  }
  return
}
