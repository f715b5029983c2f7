// DIFFERENCE: mlir-opt forgets that an input is transposed when it specializes a product; pyopt gives the `linalg.matmul` its maps.
// RUN: pyopt %s -linalg-specialize-generic-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-specialize-generic-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.matmul indexing_maps
// THEIRS: linalg.matmul ins
func.func @transposed(%a: tensor<2x2xi32>, %b: tensor<2x2xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xi32>, tensor<2x2xi32>) outs(%c : tensor<2x2xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %product = arith.muli %x, %y : i32
    %new = arith.addi %sum, %product : i32
    linalg.yield %new : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
