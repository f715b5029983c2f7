// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @regrouping_of_constants(
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi8>
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<1.000000e+00> : tensor<4xf32>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : tensor<2x2xi8>, tensor<4xf32>
func.func @regrouping_of_constants() -> (tensor<2x2xi8>, tensor<4xf32>) {
  %dense = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %splat = arith.constant dense<1.0> : tensor<2x2xf32>
  %0 = tensor.expand_shape %dense [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %1 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %0, %1 : tensor<2x2xi8>, tensor<4xf32>
}

// CHECK-LABEL: func.func @regrouping_of_splats(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[SPLAT:.+]] = tensor.splat %[[X]][%[[N]]] : tensor<?x2xf32>
// CHECK-NEXT:    %[[SPLAT_0:.+]] = tensor.splat %[[X]] : tensor<2x2xf32>
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[SPLAT]] {{\[\[}}0, 1]] : tensor<?x2xf32> into tensor<?xf32>
// CHECK-NEXT:    return %[[SPLAT_0]], %[[COLLAPSED]] : tensor<2x2xf32>, tensor<?xf32>
func.func @regrouping_of_splats(%x: f32, %n: index) -> (tensor<2x2xf32>, tensor<?xf32>) {
  %static = tensor.splat %x : tensor<4xf32>
  %dynamic = tensor.splat %x[%n] : tensor<?x2xf32>
  %0 = tensor.expand_shape %static [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %1 = tensor.collapse_shape %dynamic [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @regrouping_of_elements(
// CHECK-SAME:    %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[X]] : tensor<f32>
// CHECK-NEXT:    return %[[FROM_ELEMENTS]] : tensor<f32>
func.func @regrouping_of_elements(%x: f32) -> tensor<f32> {
  %t = tensor.from_elements %x : tensor<1xf32>
  %0 = tensor.collapse_shape %t [] : tensor<1xf32> into tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @expansions_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1, 2]] output_shape [%[[N]], 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
// CHECK-NEXT:    return %[[EXPANDED]] : tensor<?x2x3xf32>
func.func @expansions_merge(%t: tensor<?xf32>, %m: index, %n: index) -> tensor<?x2x3xf32> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%m, 6] : tensor<?xf32> into tensor<?x6xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}

// CHECK-LABEL: func.func @collapses_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] [] : tensor<1x1x1xf32> into tensor<f32>
// CHECK-NEXT:    return %[[COLLAPSED]] : tensor<f32>
func.func @collapses_merge(%t: tensor<1x1x1xf32>) -> tensor<f32> {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<1x1x1xf32> into tensor<1x1xf32>
  %1 = tensor.collapse_shape %0 [] : tensor<1x1xf32> into tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @collapse_undoes_expansion(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1], [2]] output_shape [%[[N]], %[[N]], %[[N]]] : tensor<?x?xf32> into tensor<?x?x?xf32>
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[\[}}0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
// CHECK-NEXT:    return %[[T]], %[[COLLAPSED]] : tensor<?x?xf32>, tensor<?x?xf32>
func.func @collapse_undoes_expansion(%t: tensor<?x?xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, %n, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %same = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %other = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %same, %other : tensor<?x?xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: func.func @expansion_undoes_collapse(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1, 2]] : tensor<?x4x?xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[\[}}0, 1, 2]] output_shape [%[[N]], 4, %[[N]]] : tensor<?xf32> into tensor<?x4x?xf32>
// CHECK-NEXT:    return %[[T]], %[[EXPANDED]] : tensor<?x4x?xf32>, tensor<?x4x?xf32>
func.func @expansion_undoes_collapse(%t: tensor<?x4x?xf32>, %n: index) -> (tensor<?x4x?xf32>, tensor<?x4x?xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%n, 4, %n] : tensor<?x?xf32> into tensor<?x4x?xf32>
  %2 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<?x4x?xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %2 [[0, 1, 2]] output_shape [%n, 4, %n] : tensor<?xf32> into tensor<?x4x?xf32>
  return %1, %3 : tensor<?x4x?xf32>, tensor<?x4x?xf32>
}

// CHECK-LABEL: func.func @column_to_row_is_no_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] : tensor<?x1xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[\[}}0, 1]] output_shape [1, %[[N]]] : tensor<?xf32> into tensor<1x?xf32>
// CHECK-NEXT:    return %[[EXPANDED]] : tensor<1x?xf32>
func.func @column_to_row_is_no_cast(%t: tensor<?x1xf32>, %n: index) -> tensor<1x?xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x1xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [1, %n] : tensor<?xf32> into tensor<1x?xf32>
  return %1 : tensor<1x?xf32>
}

// CHECK-LABEL: func.func @collapse_of_expansion_shrinks(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0], [1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<2x3x4xf32> into tensor<2x3x2x2xf32>
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
// CHECK-NEXT:    %[[COLLAPSED_0:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[\[}}0, 1, 2], [3]] : tensor<2x3x2x2xf32> into tensor<12x2xf32>
// CHECK-NEXT:    return %[[COLLAPSED]], %[[COLLAPSED_0]] : tensor<6x4xf32>, tensor<12x2xf32>
func.func @collapse_of_expansion_shrinks(%t: tensor<2x3x4xf32>) -> (tensor<6x4xf32>, tensor<12x2xf32>) {
  %0 = tensor.expand_shape %t [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<2x3x4xf32> into tensor<2x3x2x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2, 3]] : tensor<2x3x2x2xf32> into tensor<6x4xf32>
  %2 = tensor.collapse_shape %0 [[0, 1, 2], [3]] : tensor<2x3x2x2xf32> into tensor<12x2xf32>
  return %1, %2 : tensor<6x4xf32>, tensor<12x2xf32>
}

// CHECK-LABEL: func.func @collapse_of_expansion_grows(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:.+]] = arith.muli %[[M]], %[[N]] : index
// CHECK-NEXT:    %[[V1:.+]] = arith.muli %[[V0]], %[[C3]] : index
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1, 2]] output_shape [%[[V1]], %[[N]], 5] : tensor<?xf32> into tensor<?x?x5xf32>
// CHECK-NEXT:    return %[[EXPANDED]] : tensor<?x?x5xf32>
func.func @collapse_of_expansion_grows(%t: tensor<?xf32>, %m: index, %n: index) -> tensor<?x?x5xf32> {
  %0 = tensor.expand_shape %t [[0, 1, 2, 3, 4]] output_shape [%m, 3, %n, %n, 5] : tensor<?xf32> into tensor<?x3x?x?x5xf32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2], [3], [4]] : tensor<?x3x?x?x5xf32> into tensor<?x?x5xf32>
  return %1 : tensor<?x?x5xf32>
}

// CHECK-LABEL: func.func @collapse_of_expansion_changes_encoding(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<4xf32, "tiled"> to tensor<4xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<4xf32>
func.func @collapse_of_expansion_changes_encoding(%t: tensor<4xf32, "tiled">) -> tensor<4xf32> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xf32, "tiled"> into tensor<2x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @expansion_of_collapse_shrinks(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1, 2, 3, 4]] : tensor<2x1x3x?x4xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[COLLAPSED_0:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0], [1, 2], [3, 4]] : tensor<2x1x3x?x4xf32> into tensor<2x3x?xf32>
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[\[}}0, 1, 2]] output_shape [3, 2, %[[N]]] : tensor<?xf32> into tensor<3x2x?xf32>
// CHECK-NEXT:    %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1, 2, 3], [4]] : tensor<2x1x3x?x4xf32> into tensor<?x4xf32>
// CHECK-NEXT:    return %[[COLLAPSED_0]], %[[EXPANDED]], %[[COLLAPSED_1]] : tensor<2x3x?xf32>, tensor<3x2x?xf32>, tensor<?x4xf32>
func.func @expansion_of_collapse_shrinks(%t: tensor<2x1x3x?x4xf32>, %n: index) -> (tensor<2x3x?xf32>, tensor<3x2x?xf32>, tensor<?x4xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1, 2, 3, 4]] : tensor<2x1x3x?x4xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1, 2]] output_shape [2, 3, %n] : tensor<?xf32> into tensor<2x3x?xf32>
  %2 = tensor.expand_shape %0 [[0, 1, 2]] output_shape [3, 2, %n] : tensor<?xf32> into tensor<3x2x?xf32>
  %3 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %1, %2, %3 : tensor<2x3x?xf32>, tensor<3x2x?xf32>, tensor<?x4xf32>
}

// CHECK-LABEL: func.func @expansion_of_collapse_grows(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[EXPANDED]] : tensor<2x3x4xf32>
func.func @expansion_of_collapse_grows(%t: tensor<6x4xf32>) -> tensor<2x3x4xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @collapse_of_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] : tensor<2x3xf32> into tensor<6xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[COLLAPSED]] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[COLLAPSED_0:.+]] = tensor.collapse_shape %[[U]] {{\[\[}}0, 1]] : tensor<?x3xf32> into tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]], %[[COLLAPSED_0]] : tensor<?xf32>, tensor<?xf32>
func.func @collapse_of_cast(%t: tensor<2x3xf32>, %u: tensor<?x3xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %t : tensor<2x3xf32> to tensor<?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %2 = tensor.cast %u : tensor<?x3xf32> to tensor<?x?xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %1, %3 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @expansion_of_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<6x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1], [2]] output_shape [2, 3, %[[C3]]] : tensor<6x?xf32> into tensor<2x3x?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[EXPANDED]] : tensor<2x3x?xf32> to tensor<?x?x?xf32>
// CHECK-NEXT:    %[[EXPANDED_1:.+]] = tensor.expand_shape %[[CAST]] {{\[\[}}0, 1], [2]] output_shape [2, %[[N]], %[[N]]] : tensor<?x?xf32> into tensor<2x?x?xf32>
// CHECK-NEXT:    %[[CAST_2:.+]] = tensor.cast %[[EXPANDED_1]] : tensor<2x?x?xf32> to tensor<?x?x?xf32>
// CHECK-NEXT:    %[[EXPANDED_3:.+]] = tensor.expand_shape %[[CAST]] {{\[\[}}0, 1], [2]] output_shape [%[[N]], %[[N]], %[[C3]]] : tensor<?x?xf32> into tensor<?x?x?xf32>
// CHECK-NEXT:    return %[[CAST_0]], %[[CAST_2]], %[[EXPANDED_3]] : tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>
func.func @expansion_of_cast(%t: tensor<6x?xf32>, %n: index) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<6x?xf32> to tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, %c3, %c3] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %2 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, %n, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %3 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%n, %n, %c3] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %1, %2, %3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// CHECK-LABEL: func.func @reshapes_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]:
// CHECK-NEXT:    %[[RESHAPE:.+]] = tensor.reshape %[[T]](%[[B]]) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT:    return %[[RESHAPE]] : tensor<?x?xf32>
func.func @reshapes_merge(%t: tensor<*xf32>, %a: tensor<?xindex>, %b: tensor<2xindex>) -> tensor<?x?xf32> {
  %0 = tensor.reshape %t(%a) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
  %1 = tensor.reshape %0(%b) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @reshape_of_splat(
// CHECK-SAME:    %[[SHAPE:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<1.000000e+00> : tensor<4xf32>
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<1.000000e+00> : tensor<2x2xf32>
// CHECK-NEXT:    %[[RESHAPE:.+]] = tensor.reshape %[[CST]](%[[SHAPE]]) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x2xf32>
// CHECK-NEXT:    return %[[CST_0]], %[[RESHAPE]] : tensor<2x2xf32>, tensor<?x2xf32>
func.func @reshape_of_splat(%shape: tensor<2xindex>) -> (tensor<2x2xf32>, tensor<?x2xf32>) {
  %t = arith.constant dense<1.0> : tensor<4xf32>
  %0 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  %1 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<?x2xf32>
}

// CHECK-LABEL: func.func @reshape_to_own_shape(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[V:arg[0-9]+]]: {{.+}}, %[[LENGTH:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[T]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT:    %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[C3]], %[[DIM]] : tensor<2xindex>
// CHECK-NEXT:    %[[RESHAPE:.+]] = tensor.reshape %[[T]](%[[FROM_ELEMENTS]]) : (tensor<?x3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
// CHECK-NEXT:    return %[[T]], %[[RESHAPE]], %[[V]] : tensor<?x3xf32>, tensor<?x3xf32>, tensor<?xf32>
func.func @reshape_to_own_shape(%t: tensor<?x3xf32>, %v: tensor<?xf32>, %length: tensor<1xindex>) -> (tensor<?x3xf32>, tensor<?x3xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?x3xf32>
  %own = tensor.from_elements %n, %c3 : tensor<2xindex>
  %swapped = tensor.from_elements %c3, %n : tensor<2xindex>
  %0 = tensor.reshape %t(%own) : (tensor<?x3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  %1 = tensor.reshape %t(%swapped) : (tensor<?x3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  %2 = tensor.reshape %v(%length) : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %0, %1, %2 : tensor<?x3xf32>, tensor<?x3xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @constant_does_not_take_a_dynamic_shape(
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<1> : tensor<i8>
// CHECK-NEXT:    tensor.expand_shape %[[CST]]
// DIFFERS: scalars/dynamic_constant
func.func @constant_does_not_take_a_dynamic_shape(%n: index) -> tensor<?xi8> {
  %one = arith.constant dense<1> : tensor<i8>
  %0 = tensor.expand_shape %one [] output_shape [%n] : tensor<i8> into tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func.func @elements_do_not_take_a_dynamic_shape(
// CHECK-NEXT:    %[[LIST:.+]] = tensor.from_elements %{{.+}} : tensor<i8>
// CHECK-NEXT:    tensor.expand_shape %[[LIST]]
func.func @elements_do_not_take_a_dynamic_shape(%x: i8, %n: index) -> tensor<?xi8> {
  %list = tensor.from_elements %x : tensor<i8>
  %0 = tensor.expand_shape %list [] output_shape [%n] : tensor<i8> into tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func.func @size_operand_of_a_static_dimension(
// CHECK-SAME:    %[[X:arg[0-9]+]]:
// CHECK-NEXT:    tensor.expand_shape %[[X]] {{.+}} output_shape [6, 1, 5] : tensor<6x5xf32> into tensor<6x1x5xf32>
// DIFFERS: tensors/expansion_sizes
func.func @size_operand_of_a_static_dimension(%x: tensor<6x5xf32>) -> tensor<?x1x?xf32> {
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %six = arith.constant 6 : index
  %any = tensor.cast %x : tensor<6x5xf32> to tensor<?x?xf32>
  %0 = tensor.expand_shape %any [[0, 1], [2]] output_shape [%six, %one, %five] : tensor<?x?xf32> into tensor<?x1x?xf32>
  return %0 : tensor<?x1x?xf32>
}
