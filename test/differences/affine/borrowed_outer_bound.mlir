// DIFFERENCE: mlir-opt gives a `delinearize_index` the outer bound of one of its users; pyopt does so only if it has no other user.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  affine.delinearize_index %{{.+}} into (8)
// THEIRS: affine.delinearize_index %{{.+}} into (4, 8)
func.func @bounded_only_if_small(%x: index, %is_small: i1) -> index {
  %digits:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %r = scf.if %is_small -> index {
    %merged = affine.linearize_index [%digits#0, %digits#1] by (1, 4) : index
    %twice = arith.muli %merged, %merged : index
    scf.yield %twice : index
  } else {
    scf.yield %digits#0 : index
  }
  return %r : index
}
