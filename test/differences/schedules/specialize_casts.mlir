// DIFFERENCE: mlir-opt specializes a product to a signed `linalg.matmul` whatever its casts; pyopt keeps the casts, or the generic.
// RUN: pyopt %s -linalg-specialize-generic-ops --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -linalg-specialize-generic-ops | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
// THEIRS: linalg.matmul ins
func.func @unsigned(%a: tensor<2x2xi8>, %b: tensor<2x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %p = arith.extui %x : i8 to i32
    %q = arith.extui %y : i8 to i32
    %product = arith.muli %p, %q : i32
    %new = arith.addi %sum, %product : i32
    linalg.yield %new : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK:  linalg.generic
// THEIRS: linalg.matmul ins
func.func @mixed(%a: tensor<2x2xi8>, %b: tensor<2x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %p = arith.extui %x : i8 to i32
    %q = arith.extsi %y : i8 to i32
    %product = arith.muli %p, %q : i32
    %new = arith.addi %sum, %product : i32
    linalg.yield %new : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
