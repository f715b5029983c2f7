// RUN: pyopt %s -finalize-memref-to-llvm -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @unit_stride_is_no_layout
// CHECK:         llvm.call @malloc
// CHECK:         llvm.intr.memcpy
func.func @unit_stride_is_no_layout(%from: memref<?xf32>, %n: index) {
  %to = memref.alloc(%n) : memref<?xf32, strided<[1]>>
  memref.copy %from, %to : memref<?xf32> to memref<?xf32, strided<[1]>>
  return
}

// -----

// expected-error @+1 {{redefinition of reserved function 'free' of different type}}
llvm.func @free(i32)
func.func @another_free(%m: memref<2xf32>) {
  memref.dealloc %m : memref<2xf32>
  return
}
