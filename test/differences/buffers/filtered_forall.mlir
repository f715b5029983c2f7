// DIFFERENCE: mlir-opt bufferizes an `scf.forall` without its insertions, or those without it, if `dialect-filter` lists only one; pyopt leaves both on tensors.
// RUN: pyopt %s -one-shot-bufferize=dialect-filter=tensor,bufferization --verify-semantics | FileCheck %s
// RUN: pyopt %s -one-shot-bufferize=dialect-filter=scf,bufferization --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize=dialect-filter=tensor,bufferization | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      shared_outs(%[[OUT:.+]] = %
// CHECK:      tensor.parallel_insert_slice %{{.+}} into %[[OUT]]
// THEIRS:     shared_outs
// THEIRS-NOT: tensor.parallel_insert_slice
func.func @fill_rows(%t: tensor<4x2xi32>, %x: i32) -> (tensor<4x2xi32>, tensor<4x2xi32>) {
  %zero = arith.constant 0 : index
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x2xi32> {
    %row = tensor.extract_slice %out[%i, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
    %new = tensor.insert %x into %row[%zero] : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
    }
  }
  return %r, %t : tensor<4x2xi32>, tensor<4x2xi32>
}
