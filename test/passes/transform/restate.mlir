// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_flat_window_loses_a_dimension
// CHECK:       linalg.conv_1d_nwc_wcf {dilations = dense<1> : vector<1xi64>, strides = dense<2> : vector<1xi64>}
// CHECK-SAME:  ins(%{{.+}}, %{{.+}} : tensor<1x5x2xf32>, tensor<3x2x2xf32>)
func.func @a_flat_window_loses_a_dimension(%x: tensor<1x1x5x2xf32>, %w: tensor<1x3x2x2xf32>, %y: tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%x, %w : tensor<1x1x5x2xf32>, tensor<1x3x2x2xf32>) outs(%y : tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  return %r : tensor<1x1x2x2xf32>
}
// CHECK-LABEL: @so_does_a_narrow_pooling
// CHECK:       linalg.pooling_ncw_max {{.*}} outs(%{{.+}} : tensor<1x2x3xf32>)
func.func @so_does_a_narrow_pooling(%x: tensor<1x2x4x1xf32>, %w: tensor<2x1xf32>, %y: tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32> {
  %r = linalg.pooling_nchw_max ins(%x, %w : tensor<1x2x4x1xf32>, tensor<2x1xf32>) outs(%y : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  return %r : tensor<1x2x3x1xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %smaller = transform.structured.decompose %ops : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_convolution_is_a_product_with_its_windows
// CHECK:       %[[WINDOWS:.+]] = linalg.generic {{.*}} ins(%arg0 {{.*}} outs(%{{.+}} : tensor<1x4x8xi32>)
// CHECK:       %[[R:.+]] = linalg.generic {{.*}} ins(%[[WINDOWS]], %{{.+}} : tensor<1x4x8xi32>, tensor<8x3xi32>)
// CHECK:       tensor.expand_shape %[[R]]
func.func @a_convolution_is_a_product_with_its_windows(%x: tensor<1x4x4x2xi32>, %w: tensor<2x2x2x3xi32>, %y: tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%x, %w : tensor<1x4x4x2xi32>, tensor<2x2x2x3xi32>) outs(%y : tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32>
  return %r : tensor<1x2x2x3xi32>
}
// CHECK-LABEL: @with_channels_first_the_windows_are_columns
// CHECK:       linalg.generic {{.*}} ins(%{{.+}}, %{{.+}} : tensor<3x8xi32>, tensor<1x8x4xi32>)
func.func @with_channels_first_the_windows_are_columns(%x: tensor<1x2x3x3xi32>, %w: tensor<3x2x2x2xi32>, %y: tensor<1x3x2x2xi32>) -> tensor<1x3x2x2xi32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x2x3x3xi32>, tensor<3x2x2x2xi32>) outs(%y : tensor<1x3x2x2xi32>) -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}
// CHECK-LABEL: @narrow_inputs_are_extended
// CHECK:       linalg.generic {{.*}} ins(%{{.+}}, %{{.+}} : tensor<1x4x8xi8>, tensor<3x8xi8>)
// CHECK:       arith.extsi
func.func @narrow_inputs_are_extended(%x: tensor<1x3x3x2xi8>, %w: tensor<3x2x2x2xi8>, %y: tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%x, %w : tensor<1x3x3x2xi8>, tensor<3x2x2x2xi8>) outs(%y : tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32>
  return %r : tensor<1x2x2x3xi32>
}
// CHECK-LABEL: @a_depthwise_one_is_a_product_for_each_channel
// CHECK:       linalg.batch_matvec ins(%{{.+}}, %{{.+}} : tensor<2x4x4xi32>, tensor<2x4xi32>)
func.func @a_depthwise_one_is_a_product_for_each_channel(%x: tensor<1x3x3x2xi32>, %w: tensor<2x2x2xi32>, %y: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%x, %w : tensor<1x3x3x2xi32>, tensor<2x2x2xi32>) outs(%y : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %windows, %result = transform.structured.convert_conv2d_to_img2col %ops : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_softmax_is_four_nests
// CHECK:       arith.maxnumf
// CHECK:       math.exp
// CHECK:       arith.addf
// CHECK:       arith.divf
// CHECK-NOT:   linalg.softmax dimension
func.func @a_softmax_is_four_nests(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %division = transform.structured.decompose_interface %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @tensors_are_flattened
// CHECK:       %[[R:.+]] = linalg.generic {{.*}} outs(%{{.+}} : tensor<6xf32>)
// CHECK:       tensor.expand_shape %[[R]]
func.func @tensors_are_flattened(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: @flat_tensors_keep_their_encoding_and_reuse_the_sizes
// CHECK:       %[[ROWS:.+]] = tensor.dim %arg1
// CHECK:       tensor.expand_shape {{.*}} output_shape [%[[ROWS]], 3] : tensor<?xf32, "tag">
func.func @flat_tensors_keep_their_encoding_and_reuse_the_sizes(%v: f32, %y: tensor<?x3xf32, "tag">) -> tensor<?x3xf32, "tag"> {
  %r = linalg.fill ins(%v : f32) outs(%y : tensor<?x3xf32, "tag">) -> tensor<?x3xf32, "tag">
  return %r : tensor<?x3xf32, "tag">
}
// CHECK-LABEL: @buffers_are_flattened
// CHECK-NEXT:  %[[FLAT:.+]] = memref.collapse_shape %arg1
// CHECK-NEXT:  linalg.fill ins(%arg0 : f32) outs(%[[FLAT]] : memref<6xf32>)
func.func @buffers_are_flattened(%v: f32, %y: memref<2x3xf32>) {
  linalg.fill ins(%v : f32) outs(%y : memref<2x3xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %flat = transform.structured.flatten_elementwise %ops : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @either_input_is_transposed
// CHECK:       %[[A:.+]] = linalg.transpose ins(%arg0 {{.*}} permutation = [1, 0]
// CHECK:       linalg.matmul indexing_maps = {{.*}} ins(%[[A]], %arg1
// CHECK:       %[[B:.+]] = linalg.transpose ins(%arg3 {{.*}} permutation = [0, 2, 1]
// CHECK:       linalg.batch_matmul indexing_maps = {{.*}} ins(%arg3, %[[B]]
func.func @either_input_is_transposed(%a: tensor<?x3xf32>, %b: tensor<3x2xf32>, %c: tensor<?x2xf32>, %d: tensor<2x3x3xf32>) -> (tensor<?x2xf32>, tensor<2x3x3xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x2xf32>) outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  %1 = linalg.batch_matmul ins(%d, %d : tensor<2x3x3xf32>, tensor<2x3x3xf32>) outs(%d : tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
  return %0, %1 : tensor<?x2xf32>, tensor<2x3x3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %a = transform.structured.transpose_matmul %matmul : (!op) -> !op
    %batch = transform.structured.match ops{["linalg.batch_matmul"]} in %root : (!op) -> !op
    %b = transform.structured.transpose_matmul %batch <rhs> : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @specializing_undoes_generalizing
// CHECK-NEXT:  linalg.sub ins(%arg0, %arg1
func.func @specializing_undoes_generalizing(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.sub ins(%x, %y : tensor<3xf32>, tensor<3xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.sub"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %op : (!op) -> !op
    %named = transform.structured.specialize %generic : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_sum_becomes_the_init
// CHECK-NEXT:  %[[BIAS:.+]] = arith.constant dense<7>
// CHECK-NEXT:  %[[R:.+]] = linalg.matmul ins(%arg0, %arg0 {{.*}} outs(%[[BIAS]]
// CHECK-NEXT:  return %[[R]]
func.func @a_sum_becomes_the_init(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %bias = arith.constant dense<7> : tensor<2x2xi32>
  %zeros = arith.constant dense<0> : tensor<2x2xi32>
  %0 = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%zeros : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = linalg.add ins(%0, %bias : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}
// CHECK-LABEL: @but_only_in_place_of_zeros
// CHECK:       linalg.add
func.func @but_only_in_place_of_zeros(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %bias = arith.constant dense<7> : tensor<2x2xi32>
  %0 = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%bias : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = linalg.add ins(%0, %bias : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}
// CHECK-LABEL: @an_unread_input_goes
// CHECK:       linalg.generic {{.*}} ins(%arg1 : tensor<3xf32>)
func.func @an_unread_input_goes(%x: tensor<3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : tensor<3xf32>, tensor<3xf32>) outs(%z : tensor<3xf32>) {
  ^bb0(%unread: f32, %in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.fold_add_into_dest
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !op
    transform.yield
  }
}
