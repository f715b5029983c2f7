// A resource with fewer bytes than its type asks for is not computed with.
// RUN: not pyopt-run %s 2>&1 | FileCheck %s
// RUN: not pyopt-run %s --native 2>&1 | FileCheck %s

// CHECK: error: {{.*}}the file does not hold this constant's elements
func.func @main() -> tensor<2xi32> {
  %weights = arith.constant dense_resource<short> : tensor<2xi32>
  return %weights : tensor<2xi32>
}

{-# dialect_resources: { builtin: { short: "0x0400000001000000" } } #-}
