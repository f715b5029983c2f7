// DIFFERENCE: mlir-opt's `-cse` replaces the op in a `vector.mask` by an equal one that has no mask; pyopt does not.
// RUN: pyopt %s -cse --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -cse | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  vector.mask %arg1 { vector.reduction
// THEIRS: vector.mask %arg1 { vector.yield
func.func @two_sums(%v: vector<4xi8>, %on: vector<4xi1>) -> (i8, i8) {
  %all = vector.reduction <add>, %v : vector<4xi8> into i8
  %some = vector.mask %on { vector.reduction <add>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %all, %some : i8, i8
}
