// RUN: pyopt %s -linalg-pad="op=linalg.generic multiple-of=4" -linalg-pad="op=linalg.conv_1d multiple-of=4" -linalg-pad \
// RUN:   -canonicalize --verify-semantics --verify-diagnostics --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @tile_grows_to_its_bound
// CHECK:         %[[ZERO:.+]] = arith.constant 0.0
// CHECK:         scf.for
// CHECK:           %[[X:.+]] = tensor.pad
// CHECK:             tensor.yield %[[ZERO]]
// CHECK:           tensor<?xf32> to tensor<3xf32>
// CHECK:           linalg.dot ins(%[[X]], %{{.+}} : tensor<3xf32>, tensor<3xf32>)
func.func @tile_grows_to_its_bound(%x: tensor<?xf32>, %start: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c3 iter_args(%sum = %start) -> tensor<f32> {
    %size = affine.min affine_map<(i)[n] -> (3, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %next = linalg.dot ins(%tile, %tile : tensor<?xf32>, tensor<?xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
    scf.yield %next : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

#reduce = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}

// CHECK-LABEL: func.func @product_is_padded_with_one
// CHECK:         %[[ONE:.+]] = arith.constant 1 : i32
// CHECK:         tensor.yield %[[ONE]]
func.func @product_is_padded_with_one(%x: tensor<3xi32>, %start: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic #reduce ins(%x : tensor<3xi32>) outs(%start : tensor<i32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %out : i32
    linalg.yield %p : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @minimum_is_padded_with_the_largest_integer
// CHECK:         %[[TOP:.+]] = arith.constant 127 : i8
// CHECK:         tensor.yield %[[TOP]]
func.func @minimum_is_padded_with_the_largest_integer(%x: tensor<3xi8>, %start: tensor<i8>) -> tensor<i8> {
  %r = linalg.generic #reduce ins(%x : tensor<3xi8>) outs(%start : tensor<i8>) {
  ^bb0(%v: i8, %out: i8):
    %p = arith.minsi %out, %v : i8
    linalg.yield %p : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}

// CHECK-LABEL: func.func @sum_of_exp_is_padded_with_minus_infinity
// CHECK:         %[[LOWEST:.+]] = arith.constant 0xFF800000 : f32
// CHECK:         tensor.yield %[[LOWEST]]
func.func @sum_of_exp_is_padded_with_minus_infinity(%x: tensor<3xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic #reduce ins(%x : tensor<3xf32>) outs(%start : tensor<f32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    %s = arith.addf %out, %e : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @count_has_no_neutral_padding
// CHECK-NOT:     tensor.pad
func.func @count_has_no_neutral_padding(%x: tensor<3xi32>, %start: tensor<i32>) -> tensor<i32> {
  %one = arith.constant 1 : i32
  // expected-remark @below {{not padded: no padding value leaves the reduction unchanged}}
  %r = linalg.generic #reduce ins(%x : tensor<3xi32>) outs(%start : tensor<i32>) {
  ^bb0(%v: i32, %out: i32):
    %s = arith.addi %out, %one : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// -----

#id = affine_map<(i) -> (i)>
#each = {indexing_maps = [#id, #id], iterator_types = ["parallel"]}

// CHECK-LABEL: func.func @divisor_is_not_padded_with_zero
// CHECK:         %[[ONE:.+]] = arith.constant 1 : i32
// CHECK:         tensor.pad %arg0
// CHECK:           tensor.yield %[[ONE]]
func.func @divisor_is_not_padded_with_zero(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic #each ins(%x : tensor<3xi32>) outs(%y : tensor<3xi32>) {
  ^bb0(%v: i32, %out: i32):
    %q = arith.divsi %out, %v : i32
    linalg.yield %q : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func.func @window_grows_with_the_output
// CHECK:         linalg.conv_1d ins(%{{.+}}, %{{.+}} : tensor<10xf32>, tensor<3xf32>) outs(%{{.+}} : tensor<8xf32>)
func.func @window_grows_with_the_output(%x: tensor<8xf32>, %w: tensor<3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<8xf32>, tensor<3xf32>) outs(%y : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @lookup_would_read_out_of_bounds(%table: tensor<3xi32>) -> tensor<3xi32> {
  // expected-remark @below {{not padded: the body's tensor.extract may not run in the padding}}
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%table : tensor<3xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %v = tensor.extract %table[%i] : tensor<3xi32>
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

func.func @reversed_input(%x: tensor<3xi32>) -> tensor<3xi32> {
  // expected-remark @below {{not padded: an input's index does not grow with a padded loop}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

func.func @unbounded(%x: tensor<?xi32>) -> tensor<?xi32> {
  // expected-remark @below {{not padded: the size of loop 0 has no static upper bound}}
  %r = linalg.generic #each ins(%x : tensor<?xi32>) outs(%x : tensor<?xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @buffers(%x: memref<3xi32>, %y: memref<3xi32>) {
  // expected-remark @below {{not padded: the op is not on tensors}}
  linalg.generic #each ins(%x : memref<3xi32>) outs(%y : memref<3xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  }
  return
}

// The padding of %count grows column by column, and would be added to the real elements of %sum.
func.func @init_that_changes_in_the_padding(%x: tensor<3x4xi32>, %sum: tensor<4xi32>, %count: tensor<3xi32>) -> tensor<4xi32> {
  %one = arith.constant 1 : i32
  // expected-remark @below {{not padded: no padding value leaves the reduction unchanged}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
                         iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<3x4xi32>) outs(%sum, %count : tensor<4xi32>, tensor<3xi32>) {
  ^bb0(%v: i32, %s: i32, %n: i32):
    %total = arith.addi %s, %n : i32
    %next = arith.addi %n, %one : i32
    linalg.yield %total, %next : i32, i32
  } -> (tensor<4xi32>, tensor<3xi32>)
  return %r#0 : tensor<4xi32>
}
