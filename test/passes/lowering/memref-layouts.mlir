// RUN: pyopt %s -finalize-memref-to-llvm | FileCheck %s

// CHECK-LABEL: func.func @unit_stride_is_no_layout
// CHECK:         llvm.call @malloc
// CHECK:         llvm.intr.memcpy
func.func @unit_stride_is_no_layout(%from: memref<?xf32>, %n: index) {
  %to = memref.alloc(%n) : memref<?xf32, strided<[1]>>
  memref.copy %from, %to : memref<?xf32> to memref<?xf32, strided<[1]>>
  return
}
