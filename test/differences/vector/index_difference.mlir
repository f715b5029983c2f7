// DIFFERENCE: mlir-opt turns any comparison of an `index.sub` with zero into one of its operands; pyopt only an equality, which wrapping does not change.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  index.sub
// THEIRS: index.cmp ugt(%arg0, %arg1)
func.func @differ(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %r = index.cmp ugt(%difference, %zero)
  return %r : i1
}
