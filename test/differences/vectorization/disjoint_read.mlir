// DIFFERENCE: mlir-opt hoists no transfers past a read whose distance from them varies; pyopt does if the loop's bounds keep the two apart.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       vector.transfer_read
// CHECK-NEXT:  scf.for {{.*}} iter_args
// THEIRS:      scf.for
// THEIRS-NEXT: vector.transfer_read
func.func @a_disjoint_read_stays(%m: memref<8xi32>, %p: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %p : memref<8xi32>, vector<2xi32>
    %at = affine.apply affine_map<(i) -> (i + 2)>(%i)
    %step = vector.transfer_read %m[%at], %p : memref<8xi32>, vector<2xi32>
    %w = arith.addi %v, %step : vector<2xi32>
    vector.transfer_write %w, %m[%c0] : vector<2xi32>, memref<8xi32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %new = transform.structured.hoist_redundant_vector_transfers %op : (!op) -> !op
    transform.yield
  }
}
