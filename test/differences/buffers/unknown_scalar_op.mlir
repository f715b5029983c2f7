// DIFFERENCE: Deallocation in mlir-opt refuses every op of unknown effects; pyopt refuses only those that have buffers.
// RUN: pyopt %s -buffer-deallocation-pipeline --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -buffer-deallocation-pipeline --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  memref.dealloc
// THEIRS: ops with unknown memory side effects are not supported
func.func @f() -> i32 {
  %m = memref.alloc() : memref<4xi32>
  %i = "some.index"() : () -> index
  %x = memref.load %m[%i] : memref<4xi32>
  return %x : i32
}
