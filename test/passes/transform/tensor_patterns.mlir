// RUN: pyopt %s -split-input-file -transform-interpreter --verify-semantics | FileCheck %s

// CHECK-LABEL: @a_slice_moves_above_an_expansion
// CHECK:       %[[PART:.+]] = tensor.extract_slice %arg0[%{{.+}}] [8]
// CHECK-NEXT:  tensor.expand_shape %[[PART]] {{.*}} into tensor<2x4xf32>
func.func @a_slice_moves_above_an_expansion(%x: tensor<12xf32>) -> tensor<2x4xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %1 = tensor.extract_slice %0[1, 0] [2, 4] [1, 1] : tensor<3x4xf32> to tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
// CHECK-LABEL: @a_slice_moves_above_a_collapse
// CHECK-NEXT:  %[[PART:.+]] = tensor.extract_slice %arg0[1, 1] [1, 2]
// CHECK-NEXT:  tensor.collapse_shape %[[PART]]
func.func @a_slice_moves_above_a_collapse(%x: tensor<3x4xf32>) -> tensor<2xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  %1 = tensor.extract_slice %0[5] [2] [1] : tensor<12xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
// CHECK-LABEL: @a_run_across_rows_stays
// CHECK-NEXT:  tensor.collapse_shape
func.func @a_run_across_rows_stays(%x: tensor<3x4xf32>) -> tensor<3xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  %1 = tensor.extract_slice %0[3] [3] [1] : tensor<12xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_concatenation_is_insertions
// CHECK:       %[[FIRST:.+]] = tensor.insert_slice %arg0 into %{{.+}}[0] [2]
// CHECK:       tensor.insert_slice %arg1 into %[[FIRST]][2]
func.func @a_concatenation_is_insertions(%x: tensor<2xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %x, %y : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: @so_is_a_pad
// CHECK:       %[[BORDER:.+]] = linalg.fill
// CHECK-NEXT:  tensor.insert_slice %arg0 into %[[BORDER]][1] [2]
func.func @so_is_a_pad(%x: tensor<2xf32>, %v: f32) -> tensor<4xf32> {
  %r = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.decompose_concat
      transform.apply_patterns.linalg.decompose_pad
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @slices_merge
// CHECK-NEXT:  tensor.extract_slice %arg0[1, 3] [1, 2] [1, 4] : tensor<3x9xf32> to tensor<2xf32>
func.func @slices_merge(%x: tensor<3x9xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %x[1, 1] [1, 4] [1, 2] : tensor<3x9xf32> to tensor<4xf32>
  %1 = tensor.extract_slice %0[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
// CHECK-LABEL: @insertions_merge
// CHECK-NEXT:  tensor.insert_slice %arg0 into %arg2[2, 1] [1, 2]
func.func @insertions_merge(%x: tensor<2xf32>, %row: tensor<1x2xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = tensor.insert_slice %x into %row[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  %1 = tensor.insert_slice %0 into %y[2, 1] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_slice_skips_added_dimensions
// CHECK-NEXT:  tensor.extract_slice %arg0[1] [2] [1]
func.func @a_slice_skips_added_dimensions(%x: tensor<4xf32>, %row: tensor<1x4xf32>) -> tensor<2xf32> {
  %0 = tensor.insert_slice %x into %row[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x4xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
// CHECK-LABEL: @a_slice_keeps_what_is_put_back
// CHECK-NEXT:  tensor.extract_slice %arg0[1, 0] [1, 4] [1, 1] : tensor<3x4xf32> to tensor<1x4xf32>
func.func @a_slice_keeps_what_is_put_back(%x: tensor<3x4xf32>, %row: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %0 = tensor.extract_slice %x[1, 0] [1, 4] [1, 1] : tensor<3x4xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %row[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @unit_reshapes_join_slices
// CHECK-NOT:   _shape
// CHECK:       return
func.func @unit_reshapes_join_slices(%x: tensor<3x4xf32>, %a: tensor<1x4xf32>, %b: tensor<4xf32>) -> (tensor<1x4xf32>, tensor<4xf32>, tensor<3x4xf32>) {
  %0 = tensor.extract_slice %x[1, 0] [1, 4] [1, 1] : tensor<3x4xf32> to tensor<4xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %2 = tensor.extract_slice %x[2, 0] [1, 4] [1, 1] : tensor<3x4xf32> to tensor<1x4xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %4 = tensor.collapse_shape %a [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %5 = tensor.insert_slice %4 into %x[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x4xf32>
  %6 = tensor.expand_shape %b [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %7 = tensor.insert_slice %6 into %5[1, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<3x4xf32>
  return %1, %3, %7 : tensor<1x4xf32>, tensor<4xf32>, tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @what_is_made_of_empty_tensors_is_empty
// CHECK-NEXT:  %[[R:.+]] = tensor.empty() : tensor<2x2xf32>
// CHECK-NEXT:  return %[[R]]
func.func @what_is_made_of_empty_tensors_is_empty() -> tensor<2x2xf32> {
  %0 = tensor.empty() : tensor<3xf32>
  %1 = tensor.concat dim(0) %0, %0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  %2 = tensor.extract_slice %1[1] [4] [1] : tensor<6xf32> to tensor<4xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_shared_empty_tensor_may_be_kept
// CHECK:       tensor.extract_slice
func.func @a_shared_empty_tensor_may_be_kept() -> (tensor<3xf32>, tensor<2xf32>) {
  %0 = tensor.empty() : tensor<3xf32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<3xf32> to tensor<2xf32>
  return %0, %1 : tensor<3xf32>, tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
    } : !op
    transform.yield
  }
}
