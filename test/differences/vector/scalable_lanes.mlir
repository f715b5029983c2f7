// DIFFERENCE: mlir-opt reduces a `vector<[1]xT>`, and finds an element of a reshaped scalable vector, as if `vscale` were 1; pyopt leaves both.
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  vector.reduction
// THEIRS: vector.extract %arg0[0]
func.func @more_than_one_lane(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}

// CHECK:  vector.shape_cast
// THEIRS: vector.extract %arg0[1, 1]
func.func @in_one_row_or_the_next(%v: vector<2x[4]xi32>) -> i32 {
  %flat = vector.shape_cast %v : vector<2x[4]xi32> to vector<[8]xi32>
  %r = vector.extract %flat[5] : i32 from vector<[8]xi32>
  return %r : i32
}
