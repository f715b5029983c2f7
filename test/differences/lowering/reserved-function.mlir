// DIFFERENCE: If `free` or another function that lowered code calls has the wrong type, the pass fails; mlir-opt reports the same error, but leaves the op and exits with status 0.
// RUN: not pyopt %s -finalize-memref-to-llvm 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -finalize-memref-to-llvm 2>&1 | FileCheck %s %}

// CHECK: error: redefinition of reserved function 'free' of different type
llvm.func @free(i32)
func.func @another_free(%m: memref<2xf32>) {
  memref.dealloc %m : memref<2xf32>
  return
}
