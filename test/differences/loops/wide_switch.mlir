// DIFFERENCE: mlir-opt truncates the flag of an `scf.index_switch` to 32 bits; pyopt does so only if no bit can be lost.
// RUN: pyopt %s -convert-scf-to-cf --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-scf-to-cf | FileCheck %s --check-prefix=THEIRS %}

// CHECK: cf.switch %{{.+}} : i64
// THEIRS: cf.switch %{{.+}} : i32
func.func @is_two(%x: index) -> i1 {
  %0 = scf.index_switch %x -> i1
  case 2 {
    %yes = arith.constant true
    scf.yield %yes : i1
  }
  default {
    %no = arith.constant false
    scf.yield %no : i1
  }
  return %0 : i1
}
