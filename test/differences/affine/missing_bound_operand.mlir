// DIFFERENCE: mlir-opt accepts an `affine.for` in generic form that lacks an operand of its bound; pyopt rejects it.
// RUN: not pyopt %s 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  error: {{.*}} operand count and affine map dimension and symbol count must match
// THEIRS: affine.for
func.func @bound_without_its_operand() {
  "affine.for"() <{lowerBoundMap = affine_map<(i) -> (i)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
