// DIFFERENCE: `-arith-expand` refuses a formula with constants on a tensor of dynamic shape; mlir-opt makes constants that it cannot read back.
// RUN: not pyopt %s -arith-expand 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -arith-expand | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  error: failed to legalize operation 'arith.ceildivui'
// THEIRS: arith.constant dense<0> : tensor<?xi32>
func.func @quotient(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.ceildivui %a, %b : tensor<?xi32>
  return %0 : tensor<?xi32>
}
