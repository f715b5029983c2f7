// DIFFERENCE: mlir-opt lets a thread overwrite a part of its `shared_outs` that it inserts nothing into, which changes the result; pyopt gives that write a buffer of its own.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// THEIRS-NOT: memref.alloc

!rows = tensor<2x4xi32>
!half = tensor<2xi32>

// CHECK-LABEL: func.func @inserted_elsewhere
// CHECK:         %[[OWN:.+]] = memref.alloc
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[OWN]]
func.func @inserted_elsewhere(%t: !rows, %x: i32) -> !rows {
  %r = scf.forall (%i) in (2) shared_outs(%a = %t) -> !rows {
    %left = tensor.extract_slice %a[%i, 0] [1, 2] [1, 1] : !rows to !half
    %full = linalg.fill ins(%x : i32) outs(%left : !half) -> !half
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %full into %a[%i, 2] [1, 2] [1, 1] : !half into !rows
    }
  }
  return %r : !rows
}

// CHECK-LABEL: func.func @output_without_insertions
// CHECK:         %[[OWN:.+]] = memref.alloc
// CHECK-NEXT:    linalg.fill {{.*}} outs(%[[OWN]]
func.func @output_without_insertions(%t: !rows, %u: !rows, %x: i32) -> (!rows, !rows) {
  %r:2 = scf.forall (%i) in (2) shared_outs(%a = %t, %b = %u) -> (!rows, !rows) {
    %left = tensor.extract_slice %a[%i, 0] [1, 2] [1, 1] : !rows to !half
    %full = linalg.fill ins(%x : i32) outs(%left : !half) -> !half
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %full into %b[%i, 0] [1, 2] [1, 1] : !half into !rows
    }
  }
  return %r#0, %r#1 : !rows, !rows
}
