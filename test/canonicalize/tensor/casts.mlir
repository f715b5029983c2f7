// RUN: pyopt %s --allow-unregistered-dialect --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @cast_to_same_type(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    return %[[T]] : tensor<4xf32>
func.func @cast_to_same_type(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @casts_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<*xf32> to tensor<4x6xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<4x6xf32>
func.func @casts_merge(%t: tensor<*xf32>) -> tensor<4x6xf32> {
  %0 = tensor.cast %t : tensor<*xf32> to tensor<4x?xf32>
  %1 = tensor.cast %0 : tensor<4x?xf32> to tensor<4x6xf32>
  return %1 : tensor<4x6xf32>
}

// CHECK-LABEL: func.func @cast_that_checks_a_size_stays(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<?x?xf32> to tensor<4x?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[CAST]] : tensor<4x?xf32> to tensor<?x6xf32>
// CHECK-NEXT:    return %[[CAST_0]] : tensor<?x6xf32>
func.func @cast_that_checks_a_size_stays(%t: tensor<?x?xf32>) -> tensor<?x6xf32> {
  %0 = tensor.cast %t : tensor<?x?xf32> to tensor<4x?xf32>
  %1 = tensor.cast %0 : tensor<4x?xf32> to tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// CHECK-LABEL: func.func @contradicting_casts_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[CAST]] : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:    return %[[CAST_0]] : tensor<5xf32>
func.func @contradicting_casts_stay(%t: tensor<4xf32>) -> tensor<5xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @cast_that_checks_the_rank_stays(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<*xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[CAST]] : tensor<?xf32> to tensor<*xf32>
// CHECK-NEXT:    return %[[CAST_0]] : tensor<*xf32>
func.func @cast_that_checks_the_rank_stays(%t: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tensor.cast %t : tensor<*xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @casts_merge_through_an_encoding(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?xf32>
func.func @casts_merge_through_an_encoding(%t: tensor<4xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xf32, "tiled">
  %1 = tensor.cast %0 : tensor<4xf32, "tiled"> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @cast_of_constant_stays(
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[CST]] : tensor<2xi32> to tensor<?xi32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?xi32>
func.func @cast_of_constant_stays() -> tensor<?xi32> {
  %c = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.cast %c : tensor<2xi32> to tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func.func @bitcasts_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = tensor.bitcast %[[T]] : tensor<4xi32> to tensor<4xui32>
// CHECK-NEXT:    return %[[V0]], %[[T]] : tensor<4xui32>, tensor<4xi32>
func.func @bitcasts_merge(%t: tensor<4xi32>) -> (tensor<4xui32>, tensor<4xi32>) {
  %0 = tensor.bitcast %t : tensor<4xi32> to tensor<4xf32>
  %1 = tensor.bitcast %0 : tensor<4xf32> to tensor<4xui32>
  %2 = tensor.bitcast %0 : tensor<4xf32> to tensor<4xi32>
  return %1, %2 : tensor<4xui32>, tensor<4xi32>
}

// CHECK-LABEL: func.func @casts_move_past_a_destination(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED:.+]] = tensor.insert %[[X]] into %[[T]][%[[I]]] {kept} : tensor<4xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[INSERTED]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?xf32>
func.func @casts_move_past_a_destination(%x: f32, %t: tensor<4xf32>, %i: index) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] {kept} : tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @refining_cast_stays_on_a_destination(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[INSERTED:.+]] = tensor.insert %[[X]] into %[[CAST]][%[[I]]] : tensor<4xf32>
// CHECK-NEXT:    return %[[INSERTED]] : tensor<4xf32>
func.func @refining_cast_stays_on_a_destination(%x: f32, %t: tensor<?xf32>, %i: index) -> tensor<4xf32> {
  %0 = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @static_rank_and_size(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]:
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[RANK:.+]] = tensor.rank %[[U]] : tensor<*xf32>
// CHECK-NEXT:    return %[[C2]], %[[C4]], %[[RANK]] : index, index, index
func.func @static_rank_and_size(%t: tensor<4x?xf32>, %u: tensor<*xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %0 = tensor.rank %t : tensor<4x?xf32>
  %1 = tensor.dim %t, %c0 : tensor<4x?xf32>
  %2 = tensor.rank %u : tensor<*xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @dim_out_of_range_stays(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[CM1:.+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty(%[[N]]) : tensor<?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[V0]], %[[C3]] : tensor<?xf32>
// CHECK-NEXT:    %[[DIM_0:.+]] = tensor.dim %[[V0]], %[[CM1]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]], %[[DIM_0]] : index, index
func.func @dim_out_of_range_stays(%n: index) -> (index, index) {
  %c3 = arith.constant 3 : index
  %minus = arith.constant -1 : index
  %t = tensor.empty(%n) : tensor<?xf32>
  %0 = tensor.dim %t, %c3 : tensor<?xf32>
  %1 = tensor.dim %t, %minus : tensor<?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: func.func @dim_of_any_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[T]], %[[I]] : tensor<*xf32>
// CHECK-NEXT:    return %[[DIM]] : index
func.func @dim_of_any_cast(%t: tensor<*xf32>, %i: index) -> index {
  %0 = tensor.cast %t : tensor<*xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %i : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @dim_of_destination(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[T]], %[[I]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
func.func @dim_of_destination(%x: f32, %t: tensor<?xf32>, %i: index) -> index {
  %0 = tensor.insert %x into %t[%i] : tensor<?xf32>
  %1 = tensor.dim %0, %i : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @dim_of_sized_ops(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[SPLAT:.+]] = tensor.splat %[[X]][%[[M]], %[[N]]] : tensor<?x3x?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[SPLAT]], %[[C2]] : tensor<?x3x?xf32>
// CHECK-NEXT:    return %[[N]], %[[M]], %[[DIM]] : index, index, index
func.func @dim_of_sized_ops(%x: f32, %m: index, %n: index) -> (index, index, index) {
  %c2 = arith.constant 2 : index
  %empty = tensor.empty(%m, %n) : tensor<?x3x?xf32>
  %generated = tensor.generate %n, %m {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<?x3x?xf32>
  %splat = tensor.splat %x[%m, %n] : tensor<?x3x?xf32>
  %0 = tensor.dim %empty, %c2 : tensor<?x3x?xf32>
  %1 = tensor.dim %generated, %c2 : tensor<?x3x?xf32>
  %2 = tensor.dim %splat, %c2 : tensor<?x3x?xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @dim_of_slices(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0, 0] [1, %[[N]]] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[EXTRACTED_SLICE]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[N]], %[[DIM]] : index, index
func.func @dim_of_slices(%t: tensor<?x?xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %full = tensor.extract_slice %t[0, 0] [%n, 1] [1, 1] : tensor<?x?xf32> to tensor<?x1xf32>
  %reduced = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %0 = tensor.dim %full, %c0 : tensor<?x1xf32>
  %1 = tensor.dim %reduced, %c0 : tensor<?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: func.func @dim_of_reshape(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[SHAPE:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[SHAPE]][%[[I]]] : tensor<?xi32>
// CHECK-NEXT:    %[[V0:.+]] = arith.index_cast %[[EXTRACTED]] : i32 to index
// CHECK-NEXT:    return %[[V0]] : index
func.func @dim_of_reshape(%t: tensor<*xf32>, %shape: tensor<?xi32>, %i: index) -> index {
  %0 = tensor.reshape %t(%shape) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %1 = tensor.dim %0, %i : tensor<*xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @dims_of_regroupings_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[M]], %[[N]]] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT:    %[[EXPANDED_0:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1]] output_shape [%[[M]], 4] : tensor<?xf32> into tensor<?x4xf32>
// CHECK-NEXT:    %[[V0:.+]] = "test.source"() : () -> tensor<?x4xf32>
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[V0]] {{\[\[}}0, 1]] : tensor<?x4xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[EXPANDED]], %[[C0]] : tensor<?x?xf32>
// CHECK-NEXT:    %[[DIM_1:.+]] = tensor.dim %[[EXPANDED_0]], %[[C0]] : tensor<?x4xf32>
// CHECK-NEXT:    %[[DIM_2:.+]] = tensor.dim %[[COLLAPSED]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]], %[[DIM_1]], %[[DIM_2]] : index, index, index
func.func @dims_of_regroupings_stay(%t: tensor<?xf32>, %m: index, %n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %two = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %one = tensor.expand_shape %t [[0, 1]] output_shape [%m, 4] : tensor<?xf32> into tensor<?x4xf32>
  %u = "test.source"() : () -> tensor<?x4xf32>
  %flat = tensor.collapse_shape %u [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %0 = tensor.dim %two, %c0 : tensor<?x?xf32>
  %1 = tensor.dim %one, %c0 : tensor<?x4xf32>
  %2 = tensor.dim %flat, %c0 : tensor<?xf32>
  return %0, %1, %2 : index, index, index
}
