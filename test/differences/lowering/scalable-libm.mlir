// DIFFERENCE: mlir-opt calls libm for only the first lanes of a scalable vector, and makes the rest zero; pyopt refuses.
// RUN: not pyopt %s -convert-math-to-libm 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-math-to-libm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:          error: failed to legalize operation 'math.erf'
// THEIRS-COUNT-2: call @erff
// THEIRS-NOT:     call
func.func @lanes(%x: vector<[2]xf32>) -> vector<[2]xf32> {
  %0 = math.erf %x : vector<[2]xf32>
  return %0 : vector<[2]xf32>
}
