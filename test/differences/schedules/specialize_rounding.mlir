// DIFFERENCE: mlir-opt drops the rounding mode of a product's casts when it specializes it; pyopt keeps the generic.
// RUN: pyopt %s -linalg-specialize-generic-ops | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-specialize-generic-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  arith.truncf %{{.+}} downward
// THEIRS: linalg.matmul ins
func.func @rounded_down(%a: tensor<2x2xf32>, %c: tensor<2x2xf16>) -> tensor<2x2xf16> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf16>) {
  ^bb0(%x: f32, %y: f32, %sum: f16):
    %p = arith.truncf %x downward : f32 to f16
    %q = arith.truncf %y downward : f32 to f16
    %product = arith.mulf %p, %q : f16
    %new = arith.addf %sum, %product : f16
    linalg.yield %new : f16
  } -> tensor<2x2xf16>
  return %r : tensor<2x2xf16>
}
