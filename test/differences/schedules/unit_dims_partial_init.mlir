// DIFFERENCE: mlir-opt gives a generic an empty init even if it writes only part of it; pyopt keeps such an init.
// RUN: pyopt %s -linalg-fold-unit-extent-dims --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-fold-unit-extent-dims | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  outs(%arg1
// THEIRS: tensor.empty
func.func @every_other(%x: tensor<2xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%y : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
