// RUN: pyopt %s -ownership-based-buffer-deallocation --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_buffer_that_is_both_passed_and_live
// CHECK:       %[[FLAGS:.+]]:2 = bufferization.dealloc {{.*}} retain (%[[M:.+]], %[[M]] :
// CHECK:       cf.cond_br %{{.+}}, ^{{.+}}(%[[M]], %[[FLAGS]]#1 :
func.func @a_buffer_that_is_both_passed_and_live(%m: memref<i32>, %x: i32, %p: i1) {
  cf.cond_br %p, ^write(%m : memref<i32>), ^end
^write(%passed: memref<i32>):
  memref.store %x, %passed[] : memref<i32>
  cf.br ^end
^end:
  memref.store %x, %m[] : memref<i32>
  return
}
