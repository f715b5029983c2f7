// DIFFERENCE: `-arith-expand` rounds to the nearest `f4E2M1FN`; mlir-opt's expansion turns -0.3 into 0.5, and 2.5 into 3.
// RUN: pyopt %s -arith-expand=include-f4e2m1 -inline --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -arith-expand=include-f4e2m1 -inline | FileCheck %s --check-prefix=THEIRS %}

// No f4E2M1FN stands for a NaN, so the check accepts any result for one.
func.func @lanes(%x: vector<4xf32>) -> vector<4xf4E2M1FN> {
  %0 = arith.truncf %x : vector<4xf32> to vector<4xf4E2M1FN>
  return %0 : vector<4xf4E2M1FN>
}

func.func private @narrow(%x: f32) -> f4E2M1FN {
  %0 = arith.truncf %x : f32 to f4E2M1FN
  return %0 : f4E2M1FN
}

// CHECK-LABEL:  func.func @main
// THEIRS-LABEL: func.func @main
// CHECK-DAG:  arith.constant -5.000000e-01
// CHECK-DAG:  arith.constant 2.000000e+00
// THEIRS-DAG: arith.constant 5.000000e-01
// THEIRS-DAG: arith.constant 3.000000e+00
func.func @main() -> (f4E2M1FN, f4E2M1FN) {
  %small = arith.constant -0.3 : f32
  %tie = arith.constant 2.5 : f32
  %0 = call @narrow(%small) : (f32) -> f4E2M1FN
  %1 = call @narrow(%tie) : (f32) -> f4E2M1FN
  return %0, %1 : f4E2M1FN, f4E2M1FN
}
