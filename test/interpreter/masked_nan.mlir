// RUN: pyopt-run %s --entry=only_nans | FileCheck %s

// CHECK: nan
func.func @only_nans() -> f32 {
  %lanes = arith.constant dense<[0x7FC00000, 1.0]> : vector<2xf32>
  %first = vector.constant_mask [1] : vector<2xi1>
  %least = vector.mask %first { vector.reduction <minnumf>, %lanes : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %least : f32
}
