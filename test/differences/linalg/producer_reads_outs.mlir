// DIFFERENCE: mlir-opt fuses a producer that reads its `outs` into a consumer that repeats its elements, which then accumulate; pyopt leaves it.
// RUN: pyopt %s -linalg-fuse-elementwise-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       arith.addi
// CHECK-NEXT:  linalg.yield
// THEIRS:      arith.addi
// THEIRS-NEXT: arith.muli
#id = affine_map<(i) -> (i)>
#row = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %sum = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%y : tensor<2xi32>) {
  ^bb0(%in: i32, %old: i32):
    %new = arith.addi %in, %old : i32
    linalg.yield %new : i32
  } -> tensor<2xi32>
  %spread = linalg.generic {indexing_maps = [#row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sum : tensor<2xi32>) outs(%out : tensor<2x3xi32>) {
  ^bb0(%in: i32, %old: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  return %spread : tensor<2x3xi32>
}
