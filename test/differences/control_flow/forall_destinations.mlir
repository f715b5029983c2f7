// DIFFERENCE: mlir-opt pairs the writes of an `scf.forall` with its outputs by position, which swaps or drops them; pyopt follows each write's destination.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// That happens when it inlines a loop of one iteration, or folds a cast into a shared output. When
// it removes an unused output, it also erases writes that only read from it. pyopt also keeps a
// cast whose removal would put a write out of bounds.

// CHECK:       %[[Y:.+]] = tensor.insert_slice %arg2 into %arg1
// CHECK-NEXT:  %[[X:.+]] = tensor.insert_slice %arg3 into %arg0
// CHECK-NEXT:  return %[[X]], %[[Y]]
// THEIRS:      %[[Y:.+]] = tensor.insert_slice %arg2 into %arg1
// THEIRS-NEXT: %[[X:.+]] = tensor.insert_slice %arg3 into %arg0
// THEIRS-NEXT: return %[[Y]], %[[X]]
func.func @f(%x: tensor<?xf32>, %y: tensor<?xf32>, %u: tensor<1xf32>, %v: tensor<1xf32>)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %x, %b = %y) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %b[0] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %v into %a[0] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}
