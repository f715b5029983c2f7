// DIFFERENCE: On integers of more than 64 bits, mlir-opt rounds a `floordivsi` down by adding 2^64 - 1; pyopt adds -1.
// RUN: pyopt %s -arith-expand --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -arith-expand | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  arith.constant dense<-1> : vector<2xi128>
// THEIRS: arith.constant dense<18446744073709551615> : vector<2xi128>
func.func @quotient(%a: vector<2xi128>, %b: vector<2xi128>) -> vector<2xi128> {
  %0 = arith.floordivsi %a, %b : vector<2xi128>
  return %0 : vector<2xi128>
}
