// DIFFERENCE: mlir-opt allocates the clone of an unranked buffer in the default memory space; pyopt in that of its type.
// RUN: pyopt %s -convert-bufferization-to-memref --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-bufferization-to-memref | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  memref.alloc(%{{.+}}) : memref<?xi32, 1>
// THEIRS: memref.alloc(%{{.+}}) : memref<?xi32>
func.func @f(%m: memref<*xi32, 1>) -> memref<*xi32, 1> {
  %copy = bufferization.clone %m : memref<*xi32, 1> to memref<*xi32, 1>
  return %copy : memref<*xi32, 1>
}
