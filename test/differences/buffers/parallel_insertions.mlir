// DIFFERENCE: mlir-opt lets one `tensor.parallel_insert_slice` overwrite what the next one reads; pyopt copies that first.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      memref.alloc
// THEIRS-NOT: memref.alloc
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
