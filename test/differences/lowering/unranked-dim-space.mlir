// DIFFERENCE: For a size of an unranked buffer in another memory space, mlir-opt takes the descriptor, and not the pointers in it, to be of that space; pyopt the reverse, so that it steps over pointers of the right width.
// RUN: pyopt %s -finalize-memref-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -finalize-memref-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  llvm.getelementptr {{.+}} -> !llvm.ptr, !llvm.struct<(ptr<3>, ptr<3>, i64)>
// THEIRS: llvm.getelementptr {{.+}} -> !llvm.ptr<3>, !llvm.struct<(ptr, ptr, i64)>
func.func @size(%m: memref<*xf32, 3>, %i: index) -> index {
  %0 = memref.dim %m, %i : memref<*xf32, 3>
  return %0 : index
}
