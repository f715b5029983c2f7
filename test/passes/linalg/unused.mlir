// RUN: pyopt %s --test-linalg-transform-patterns=test-erase-unused-operands-and-results --verify-semantics | FileCheck %s

!v = tensor<4xi32>
!s = tensor<i32>
#id = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>

// CHECK-LABEL: func.func @repeats_and_unread_inputs
// CHECK-SAME:    (%[[X:.+]]: tensor<4xi32>, %[[Y:.+]]: tensor<4xi32>)
// CHECK-NEXT:    %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi32>) outs(%[[Y]] : tensor<4xi32>) attrs = {tag}
// CHECK:           arith.muli %in, %in
// CHECK:         return %[[R]], %[[R]]
func.func @repeats_and_unread_inputs(%x: !v, %y: !v) -> (!v, !v) {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%x, %y, %x : !v, !v, !v) outs(%y, %y : !v, !v) attrs = {tag} {
  ^bb0(%a: i32, %unread: i32, %b: i32, %o: i32, %p: i32):
    %square = arith.muli %a, %b : i32
    linalg.yield %square, %square : i32, i32
  } -> (!v, !v)
  return %r#0, %r#1 : !v, !v
}

// CHECK-LABEL: func.func @input_that_sizes_a_loop
// CHECK:         ins(%{{.+}} : tensor<4xi32>) outs(%{{[a-z0-9]+}} : tensor<i32>)
// CHECK-NOT:     arith.muli
func.func @input_that_sizes_a_loop(%x: !v, %s: !s) -> !s {
  %r:2 = linalg.generic {indexing_maps = [#id, #none, #none], iterator_types = ["reduction"]}
      ins(%x : !v) outs(%s, %s : !s, !s) {
  ^bb0(%a: i32, %doubled: i32, %product: i32):
    %twice = arith.addi %doubled, %doubled : i32
    %unwanted = arith.muli %product, %a : i32
    linalg.yield %twice, %unwanted : i32, i32
  } -> (!s, !s)
  return %r#0 : !s
}

// CHECK-LABEL: func.func @unused_result_that_feeds_another
// CHECK-NEXT:    %{{.+}}:2 = linalg.generic
func.func @unused_result_that_feeds_another(%x: !v, %s: !s) -> !s {
  %r:2 = linalg.generic {indexing_maps = [#id, #none, #none], iterator_types = ["reduction"]}
      ins(%x : !v) outs(%s, %s : !s, !s) {
  ^bb0(%a: i32, %last: i32, %before_last: i32):
    linalg.yield %a, %last : i32, i32
  } -> (!s, !s)
  return %r#1 : !s
}

// CHECK-LABEL: func.func @buffers_are_always_written
// CHECK-NEXT:    outs(%{{.+}}, %{{.+}} : memref<4xi32>, memref<4xi32>)
func.func @buffers_are_always_written(%v: i32, %a: memref<4xi32>, %b: memref<4xi32>) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} outs(%a, %b : memref<4xi32>, memref<4xi32>) {
  ^bb0(%o: i32, %p: i32):
    linalg.yield %v, %v : i32, i32
  }
  return
}
