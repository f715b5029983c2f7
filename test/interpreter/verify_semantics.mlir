// DEFINE: %{pyopt} = pyopt %s --verify-semantics --load-pass-plugin=%S/Inputs/wrong_passes.py --allow-unregistered-dialect -o %t
// RUN: %{pyopt} -canonicalize 2>&1 | FileCheck %s --check-prefix=RIGHT
// RUN: not %{pyopt} -cse -swap-subtractions -canonicalize 2>&1 | FileCheck %s --check-prefix=SWAP
// RUN: not %{pyopt} -linalg-tile="tile-sizes=2,2 op=linalg.add" -linalg-fusion -canonicalize -wrong-tile 2>&1 | FileCheck %s --check-prefix=TILE
// RUN: not %{pyopt} -linalg-tile="tile-sizes=4 op=linalg.dot" -linalg-tile="tile-sizes=2 op=linalg.dot" -linalg-pad \
// RUN:   -hoist-padding=num-loops=2 -undersized-packing 2>&1 | FileCheck %s --check-prefix=PACKING

// RIGHT: after -canonicalize, @opaque: not checked: cannot run 'other.op'
// RIGHT: verify-semantics: of the changed functions, 1 the same, 1 not checked

// SWAP: verify_semantics.mlir:12:1: error: -swap-subtractions changed the results of @difference: on inputs ({{.*}}), result #0 was {{.*}} and is now
func.func @difference(%a: i32, %b: i32) -> i32 {
  %unused = arith.constant 0 : i32
  %r = arith.subi %a, %b : i32
  return %r : i32
}

func.func @opaque() {
  %unused = arith.constant 0 : i32
  "other.op"() : () -> ()
  return
}

// TILE: error: -wrong-tile changed the results of @product_plus: on inputs (tensor<4x4xf32>, tensor<4x4xf32>), result #0[{{.*}}] was
func.func @product_plus(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) -> tensor<4x4xf32>
  %sum = linalg.add ins(%product, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %sum : tensor<4x4xf32>
}

// PACKING: error: -undersized-packing changed the results of @dot: {{.*}} it now fails: 'tensor.insert_slice' op index 1 is out of bounds for dimension 1 of size 1
func.func @dot(%x: tensor<?xf32>, %y: tensor<?xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %y : tensor<?xf32>, tensor<?xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
