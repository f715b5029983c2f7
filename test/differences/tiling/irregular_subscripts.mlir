// DIFFERENCE: mlir-opt tiles any indexing map as if it were a growing sum; pyopt tiles `mod` and `floordiv` where the tiles are aligned with them, and refuses otherwise.
// RUN: not pyopt %s -transform-interpreter 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// It refuses a reversed subscript too. Where each tile covers whole periods, it takes no slice.

// Tiled by 2, mlir-opt reads past the end of %x.
// CHECK:  error: {{.*}} d0 mod 3 does not follow the same pattern in every tile
// THEIRS: tensor.extract_slice %arg0[%{{.+}}] [2] [1] : tensor<3xi32>
func.func @cycle(%x: tensor<3xi32>, %y: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]} ins(%x : tensor<3xi32>) outs(%y : tensor<6xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
