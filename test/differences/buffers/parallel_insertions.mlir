// DIFFERENCE: mlir-opt lets one `tensor.parallel_insert_slice` overwrite what it or the next one has yet to read; pyopt copies that first.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries analysis-heuristic=top-down" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// THEIRS-NOT:  memref.alloc

// CHECK-LABEL: func.func @swap
// CHECK:         memref.alloc
func.func @swap(%t: tensor<2xi32>, %u: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = scf.forall (%i) in (2) shared_outs(%a = %t, %b = %u) -> (tensor<2xi32>, tensor<2xi32>) {
    %x = tensor.extract_slice %a[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %y = tensor.extract_slice %b[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %b[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %y into %a[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: func.func @shift_each_row
// CHECK:         memref.alloc
func.func @shift_each_row(%t: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%a = %t) -> tensor<2x4xi32> {
    %start = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : tensor<2x4xi32> to tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %start into %a[%i, 1] [1, 3] [1, 1] : tensor<3xi32> into tensor<2x4xi32>
    }
  }
  return %r : tensor<2x4xi32>
}
