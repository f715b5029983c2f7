// DIFFERENCE: `-lower-affine` makes invalid IR in mlir-opt of an `affine.parallel` without induction variables; pyopt inlines its body.
// RUN: pyopt %s -lower-affine --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ sh -c "! mlir-opt-22 %s -lower-affine" %}

// CHECK:      %[[SQUARE:.+]] = arith.muli
// CHECK-NEXT: return %[[SQUARE]]
func.func @once(%x: i32) -> i32 {
  %0 = affine.parallel () = () to () reduce ("addi") -> i32 {
    %1 = arith.muli %x, %x : i32
    affine.yield %1 : i32
  }
  return %0 : i32
}
