// DIFFERENCE: With `linalg-copy`, mlir-opt copies a split write to the origin of its base, and copies a negative count of elements if a transfer starts past the end; pyopt copies what fits to where it belongs.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

!op = !transform.any_op

// CHECK:       %[[SIZE:.+]] = affine.max
// CHECK-NEXT:  memref.subview %arg0[%arg1] [%[[SIZE]]]
// THEIRS:      %[[SIZE:.+]] = affine.min
// THEIRS:      memref.subview %arg0[0] [%[[SIZE]]]
func.func @write(%m: memref<?xi32>, %i: index, %v: vector<4xi32>) {
  vector.transfer_write %v, %m[%i] : vector<4xi32>, memref<?xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %all {
      transform.apply_patterns.vector.split_transfer_full_partial
    } : !op
    transform.yield
  }
}
