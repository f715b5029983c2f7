// RUN: pyopt %s --test-linalg-decompose-ops --verify-semantics | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: pyopt %s --test-linalg-decompose-ops --verify-semantics --syntax=15 | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: pyopt %s --test-linalg-decompose-ops=remove-dead-args-and-results --verify-semantics | FileCheck %s --check-prefix=PRUNED

!v = tensor<?xi32>
#id = affine_map<(i) -> (i)>
#each = {indexing_maps = [#id, #id], iterator_types = ["parallel"]}

// CHECK-LABEL: func.func @body_reads_its_init
// CHECK-SAME:    (%[[X:.+]]: tensor<?xi32>, %[[INIT:.+]]: tensor<?xi32>)
// CHECK:         %[[ZERO:.+]] = arith.constant 0 : i32
// CHECK:         %[[FIRST:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<?xi32>) outs(%[[INIT]], %{{.+}} :
// CHECK:           %[[SQUARE:.+]] = arith.muli
// CHECK-NEXT:      linalg.yield %[[ZERO]], %[[SQUARE]]
// CHECK:         %[[REST:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[FIRST]]#1 : {{.+}}) outs(%[[INIT]] :
// CHECK-NEXT:    ^bb0(%{{.+}}: i32, %[[CARRIED:.+]]: i32, %[[OLD:.+]]: i32):
// CHECK-NEXT:      arith.subi %[[CARRIED]], %[[OLD]]
// CHECK:         return %[[REST]]

// PRUNED-LABEL: func.func @body_reads_its_init
// PRUNED:         %[[FIRST:[0-9]+]] = linalg.generic
// PRUNED:         linalg.generic {{.+}} ins(%[[FIRST]] : tensor<?xi32>)
// DIFFERS: linalg/decomposed_outs
func.func @body_reads_its_init(%x: !v, %init: !v) -> !v {
  %r = linalg.generic #each ins(%x : !v) outs(%init : !v) {
  ^bb0(%a: i32, %old: i32):
    %square = arith.muli %a, %a : i32
    %difference = arith.subi %square, %old : i32
    linalg.yield %difference : i32
  } -> !v
  return %r : !v
}

// CHECK-LABEL: func.func @yielded_through_a_rotation
// CHECK-SAME:    (%[[X:.+]]: tensor<2x3x4xi32>, %[[INIT:.+]]: tensor<3x4x2xi32>)
// OLD:           %[[FRESH:.+]] = linalg.init_tensor [3, 4, 2]
// OLD:           %[[FIRST:.+]]:3 = linalg.generic {{.+}} outs(%[[INIT]], %[[X]], %[[FRESH]] :
// NEW:           %[[FIRST:.+]]:3 = linalg.generic {{.+}} outs(%[[INIT]], %[[X]], %[[INIT]] :
// CHECK:         %[[REST:.+]]:2 = linalg.generic {{.+}} ins(%[[X]], %[[FIRST]]#2 :
// CHECK:         return %[[FIRST]]#0, %[[REST]]#1
!box = tensor<2x3x4xi32>
!rotated = tensor<3x4x2xi32>
#box = affine_map<(i, j, k) -> (i, j, k)>
func.func @yielded_through_a_rotation(%x: !box, %init: !rotated) -> (!rotated, !box) {
  %r:2 = linalg.generic {indexing_maps = [#box, affine_map<(i, j, k) -> (j, k, i)>, #box],
                         iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : !box) outs(%init, %x : !rotated, !box) {
  ^bb0(%a: i32, %o: i32, %p: i32):
    %square = arith.muli %a, %a : i32
    %cube = arith.muli %square, %a : i32
    linalg.yield %square, %cube : i32, i32
  } -> (!rotated, !box)
  return %r#0, %r#1 : !rotated, !box
}

// CHECK-LABEL: func.func @statements_with_regions
// CHECK:         %[[FIRST:.+]]:3 = linalg.generic
// CHECK:           scf.if
// CHECK:         linalg.generic {{.+}} ins(%{{.+}}, %[[FIRST]]#1, %[[FIRST]]#2 :
// CHECK:           scf.if
// DIFFERS: linalg/decomposed_regions
func.func @statements_with_regions(%x: !v, %flag: i1) -> !v {
  %r = linalg.generic #each ins(%x : !v) outs(%x : !v) {
  ^bb0(%a: i32, %old: i32):
    %low, %high = scf.if %flag -> (i32, i32) {
      %square = arith.muli %a, %a : i32
      scf.yield %square, %old : i32, i32
    } else {
      scf.yield %old, %a : i32, i32
    }
    %picked = scf.if %flag -> i32 {
      %sum = arith.addi %low, %a : i32
      scf.yield %sum : i32
    } else {
      scf.yield %high : i32
    }
    linalg.yield %picked : i32
  } -> !v
  return %r : !v
}

// CHECK-LABEL: func.func @reduction
// CHECK:         arith.muli
// CHECK-NEXT:    arith.addi
func.func @reduction(%x: !v, %s: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [#id, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%x : !v) outs(%s : tensor<i32>) {
  ^bb0(%a: i32, %total: i32):
    %square = arith.muli %a, %a : i32
    %sum = arith.addi %square, %total : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @buffers
// CHECK:         arith.muli
// CHECK-NEXT:    arith.addi
func.func @buffers(%x: memref<4xi32>, %y: memref<4xi32>) {
  linalg.generic #each ins(%x : memref<4xi32>) outs(%y : memref<4xi32>) {
  ^bb0(%a: i32, %old: i32):
    %square = arith.muli %a, %a : i32
    %sum = arith.addi %square, %old : i32
    linalg.yield %sum : i32
  }
  return
}

// CHECK-LABEL: func.func @diagonal_output
// CHECK:         arith.muli
// CHECK-NEXT:    arith.addi
func.func @diagonal_output(%x: !v, %y: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.generic {indexing_maps = [#id, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%x : !v) outs(%y : tensor<?x?xi32>) {
  ^bb0(%a: i32, %old: i32):
    %square = arith.muli %a, %a : i32
    %sum = arith.addi %square, %old : i32
    linalg.yield %sum : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: func.func @complex_value
// CHECK:         complex.create
// CHECK-NEXT:    complex.abs
func.func @complex_value(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic #each ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %z = complex.create %a, %b : complex<f32>
    %length = complex.abs %z : complex<f32>
    linalg.yield %length : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @load_then_store
// CHECK:         memref.load
// CHECK-NEXT:    memref.store
// DIFFERS: linalg/decomposed_outs
func.func @load_then_store(%x: !v, %last: memref<i32>) -> !v {
  %r = linalg.generic #each ins(%x : !v) outs(%x : !v) {
  ^bb0(%a: i32, %old: i32):
    %previous = memref.load %last[] : memref<i32>
    memref.store %a, %last[] : memref<i32>
    linalg.yield %previous : i32
  } -> !v
  return %r : !v
}
