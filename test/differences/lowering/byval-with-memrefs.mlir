// DIFFERENCE: An `llvm.byval` or `llvm.byref` argument is loaded from its own pointer, and a memref's descriptor is never loaded; mlir-opt loads from a field of the descriptor if the argument is a memref or follows one.
// RUN: pyopt %s -convert-func-to-llvm | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-func-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       %[[N:[a-z0-9]+]]: !llvm.ptr {llvm.byval = i64})
// CHECK-NEXT:  llvm.load %[[N]]
// THEIRS:      %[[ALIGNED:[a-z0-9]+]]: !llvm.ptr, %{{[a-z0-9]+}}: i64,
// THEIRS-NEXT: llvm.load %[[ALIGNED]]
func.func @after_a_memref(%m: memref<f32>, %n: index {llvm.byval = index}) {
  return
}
