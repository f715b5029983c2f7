// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @constants_become_static(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][2, %[[N]]] [%[[N]], 2] [2, %[[N]]] : tensor<?x?xf32> to tensor<?x2xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<?x2xf32> to tensor<?x?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?xf32>
func.func @constants_become_static(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%c2, %n] [%n, %c2] [%c2, %n] : tensor<?x?xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @negative_size_stays_dynamic(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CM1:.+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[CM1]]] [%[[CM1]]] [-1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]] : tensor<?xf32>
func.func @negative_size_stays_dynamic(%t: tensor<?xf32>) -> tensor<?xf32> {
  %minus = arith.constant -1 : index
  %0 = tensor.extract_slice %t[%minus] [%minus] [%minus] : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @zero_stride(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][1] [2] [0] : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]] : tensor<2xf32>
func.func @zero_stride(%t: tensor<?xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[1] [2] [%c0] : tensor<?xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @size_out_of_bounds_stays_dynamic(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[S:arg[0-9]+]]:
// CHECK-NEXT:    %[[C9:.+]] = arith.constant 9 : index
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0] [%[[C9]]] [1] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[S]] into %[[T]][%[[C9]]] [%[[C9]]] [1] : tensor<?xf32> into tensor<4xf32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]], %[[INSERTED_SLICE]] : tensor<?xf32>, tensor<4xf32>
// DIFFERS: tensors/contradicting_sizes
func.func @size_out_of_bounds_stays_dynamic(%t: tensor<4xf32>, %s: tensor<?xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %c9 = arith.constant 9 : index
  %0 = tensor.extract_slice %t[0] [%c9] [1] : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %s into %t[%c9] [%c9] [1] : tensor<?xf32> into tensor<4xf32>
  return %0, %1 : tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @slice_keeps_its_dropped_dim(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x3xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<1x3xf32> to tensor<1x?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<1x?xf32>
// DIFFERS: tensors/dropped_unit_dims
func.func @slice_keeps_its_dropped_dim(%t: tensor<8x8x8xf32>) -> tensor<1x?xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [1, %c3, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// CHECK-LABEL: func.func @size_that_becomes_one_is_not_dropped(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0, 0, 0] [1, %[[N]], 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x?xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<1x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?xf32>
// DIFFERS: tensors/dropped_unit_dims
func.func @size_that_becomes_one_is_not_dropped(%t: tensor<8x8x8xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @slice_with_encoding(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0, 0] [3, 1] [1, 1] : tensor<8x8xf32, "tiled"> to tensor<3x1xf32, "tiled">
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<3x1xf32, "tiled"> to tensor<?x1xf32, "tiled">
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[T]][0, 0] [3, 1] [1, 1] : tensor<8x8xf32, "tiled"> to tensor<3xf32>
// CHECK-NEXT:    %[[CAST_1:.+]] = tensor.cast %[[EXTRACTED_SLICE_0]] : tensor<3xf32> to tensor<?xf32, "tiled">
// CHECK-NEXT:    %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[T]][0, 0] [3, 1] [1, 1] : tensor<8x8xf32, "tiled"> to tensor<3x1xf32, "tiled">
// CHECK-NEXT:    %[[CAST_3:.+]] = tensor.cast %[[EXTRACTED_SLICE_2]] : tensor<3x1xf32, "tiled"> to tensor<?x1xf32>
// CHECK-NEXT:    return %[[CAST]], %[[CAST_1]], %[[CAST_3]] : tensor<?x1xf32, "tiled">, tensor<?xf32, "tiled">, tensor<?x1xf32>
func.func @slice_with_encoding(%t: tensor<8x8xf32, "tiled">) -> (tensor<?x1xf32, "tiled">, tensor<?xf32, "tiled">, tensor<?x1xf32>) {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %t[0, 0] [%c3, 1] [1, 1] : tensor<8x8xf32, "tiled"> to tensor<?x1xf32, "tiled">
  %1 = tensor.extract_slice %t[0, 0] [%c3, 1] [1, 1] : tensor<8x8xf32, "tiled"> to tensor<?xf32, "tiled">
  %2 = tensor.extract_slice %t[0, 0] [%c3, 1] [1, 1] : tensor<8x8xf32, "tiled"> to tensor<?x1xf32>
  return %0, %1, %2 : tensor<?x1xf32, "tiled">, tensor<?xf32, "tiled">, tensor<?x1xf32>
}

// CHECK-LABEL: func.func @slice_takes_a_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0, 0] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[T]][%[[N]], %[[N]]] [9, 1] [1, 1] : tensor<8x8xf32> to tensor<9xf32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<4xf32>, tensor<9xf32>
func.func @slice_takes_a_cast(%t: tensor<8x8xf32>, %n: index) -> (tensor<4xf32>, tensor<9xf32>) {
  %0 = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
  %2 = tensor.extract_slice %t[%n, %n] [%n, 1] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<9xf32>
  return %1, %3 : tensor<4xf32>, tensor<9xf32>
}

// CHECK-LABEL: func.func @slice_of_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][0] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[CAST]][0] [9] [1] : tensor<?xf32> to tensor<9xf32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<4xf32>, tensor<9xf32>
func.func @slice_of_cast(%t: tensor<8xf32>) -> (tensor<4xf32>, tensor<9xf32>) {
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %2 = tensor.extract_slice %0[0] [9] [1] : tensor<?xf32> to tensor<9xf32>
  return %1, %2 : tensor<4xf32>, tensor<9xf32>
}

// CHECK-LABEL: func.func @slice_of_everything(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[U]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[U]][0] [%[[DIM]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[T]], %[[EXTRACTED_SLICE]] : tensor<4xf32>, tensor<?xf32>
func.func @slice_of_everything(%t: tensor<4xf32>, %u: tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %u, %c0 : tensor<?xf32>
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.extract_slice %u[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %0, %1 : tensor<4xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @slice_of_constants(
// CHECK-SAME:    %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<5> : tensor<4xi32>
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
// CHECK-NEXT:    %[[CST_1:.+]] = arith.constant dense<5> : tensor<2xi32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[CST]][0] [%[[I]]] [1] : tensor<4xi32> to tensor<?xi32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[CST_0]][1] [2] [1] : tensor<4xi32> to tensor<2xi32>
// CHECK-NEXT:    return %[[CST_1]], %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_2]] : tensor<2xi32>, tensor<?xi32>, tensor<2xi32>
func.func @slice_of_constants(%i: index) -> (tensor<2xi32>, tensor<?xi32>, tensor<2xi32>) {
  %splat = arith.constant dense<5> : tensor<4xi32>
  %dense = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = tensor.extract_slice %splat[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %1 = tensor.extract_slice %splat[0] [%i] [1] : tensor<4xi32> to tensor<?xi32>
  %2 = tensor.extract_slice %dense[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %0, %1, %2 : tensor<2xi32>, tensor<?xi32>, tensor<2xi32>
}

// CHECK-LABEL: func.func @slice_of_empty_stays(
// CHECK-SAME:    %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty() : tensor<4xi32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[V0]][%[[I]]] [2] [1] : tensor<4xi32> to tensor<2xi32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]] : tensor<2xi32>
func.func @slice_of_empty_stays(%i: index) -> tensor<2xi32> {
  %t = tensor.empty() : tensor<4xi32>
  %0 = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @slice_of_insertion(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[S]] into %[[T]][%[[I]]] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[I]]] [2] [2] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:    return %[[S]], %[[EXTRACTED_SLICE]] : tensor<2xf32>, tensor<2xf32>
func.func @slice_of_insertion(%s: tensor<2xf32>, %t: tensor<8xf32>, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tensor.insert_slice %s into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %2 = tensor.extract_slice %0[%i] [2] [2] : tensor<8xf32> to tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @insertion_of_everything_or_nothing(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[NONE:arg[0-9]+]]:
// CHECK-NEXT:    return %[[S]], %[[T]] : tensor<4xf32>, tensor<4xf32>
func.func @insertion_of_everything_or_nothing(%s: tensor<4xf32>, %t: tensor<4xf32>, %none: tensor<0xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = tensor.insert_slice %s into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  %1 = tensor.insert_slice %none into %t[2] [0] [1] : tensor<0xf32> into tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @overwritten_insertion(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[B]] into %[[T]][%[[I]]] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<8xf32>
func.func @overwritten_insertion(%a: tensor<2xf32>, %b: tensor<2xf32>, %t: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %0 = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %b into %0[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @slice_put_back(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]]] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[EXTRACTED_SLICE]] into %[[T]][0] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:    return %[[T]], %[[INSERTED_SLICE]] : tensor<8xf32>, tensor<8xf32>
func.func @slice_put_back(%t: tensor<8xf32>, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %0 = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %1 = tensor.insert_slice %0 into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %0 into %t[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %1, %2 : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func.func @insertion_keeps_its_dropped_dim(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[S]] : tensor<1x?xf32> to tensor<1x3xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[T]][1, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<1x3xf32> into tensor<2x3x2xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<2x3x2xf32>
// DIFFERS: tensors/dropped_unit_dims
func.func @insertion_keeps_its_dropped_dim(%s: tensor<1x?xf32>, %t: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.insert_slice %s into %t[1, 0, 0] [1, %c3, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @insertion_with_encodings(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[S]] : tensor<?xf32, "tiled"> to tensor<3xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[T]][1] [3] [1] : tensor<3xf32> into tensor<8xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[S]] : tensor<?xf32, "tiled"> to tensor<3xf32, "tiled">
// CHECK-NEXT:    %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[CAST_0]] into %[[U]][1] [3] [1] : tensor<3xf32, "tiled"> into tensor<8xf32, "tiled">
// CHECK-NEXT:    return %[[INSERTED_SLICE]], %[[INSERTED_SLICE_1]] : tensor<8xf32>, tensor<8xf32, "tiled">
func.func @insertion_with_encodings(%s: tensor<?xf32, "tiled">, %t: tensor<8xf32>, %u: tensor<8xf32, "tiled">) -> (tensor<8xf32>, tensor<8xf32, "tiled">) {
  %c3 = arith.constant 3 : index
  %0 = tensor.insert_slice %s into %t[1] [%c3] [1] : tensor<?xf32, "tiled"> into tensor<8xf32>
  %1 = tensor.insert_slice %s into %u[1] [%c3] [1] : tensor<?xf32, "tiled"> into tensor<8xf32, "tiled">
  return %0, %1 : tensor<8xf32>, tensor<8xf32, "tiled">
}

// CHECK-LABEL: func.func @insertion_of_casts(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[S]] into %[[T]][0, 0] [2, %[[N]]] [1, 1] : tensor<2x?xf32> into tensor<8x8xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[INSERTED_SLICE]] : tensor<8x8xf32> to tensor<?x?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?xf32>
func.func @insertion_of_casts(%s: tensor<2x?xf32>, %t: tensor<8x8xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %source = tensor.cast %s : tensor<2x?xf32> to tensor<?x?xf32>
  %dest = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %0 = tensor.insert_slice %source into %dest[0, 0] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @cast_of_a_later_size_stays(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[S]] : tensor<?x2xf32> to tensor<?x?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[T]][0, 0] [%[[M]], %[[N]]] [1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<8x8xf32>
func.func @cast_of_a_later_size_stays(%s: tensor<?x2xf32>, %t: tensor<8x8xf32>, %m: index, %n: index) -> tensor<8x8xf32> {
  %source = tensor.cast %s : tensor<?x2xf32> to tensor<?x?xf32>
  %0 = tensor.insert_slice %source into %t[0, 0] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @cast_of_an_earlier_size_folds(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[S]] into %[[T]][0, 0, 0] [3, %[[N]], 2] [1, 1, 1] : tensor<3x?x2xf32> into tensor<8x8x8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<8x8x8xf32>
func.func @cast_of_an_earlier_size_folds(%s: tensor<3x?x2xf32>, %t: tensor<8x8x8xf32>, %m: index, %n: index) -> tensor<8x8x8xf32> {
  %source = tensor.cast %s : tensor<3x?x2xf32> to tensor<?x?x2xf32>
  %0 = tensor.insert_slice %source into %t[0, 0, 0] [%m, %n, 2] [1, 1, 1] : tensor<?x?x2xf32> into tensor<8x8x8xf32>
  return %0 : tensor<8x8x8xf32>
}

// CHECK-LABEL: func.func @cast_beside_a_dropped_dim(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[R:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[S]] : tensor<1xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[T]][0, 0] [1, %[[N]]] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_0:.+]] = tensor.insert_slice %[[S]] into %[[T]][0, 0] [1, 1] [1, 1] : tensor<1xf32> into tensor<8x8xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[R]] into %[[T]][0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<8x8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]], %[[INSERTED_SLICE_0]], %[[INSERTED_SLICE_1]] : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
func.func @cast_beside_a_dropped_dim(%s: tensor<1xf32>, %r: tensor<2xf32>, %t: tensor<8x8xf32>, %n: index) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
  %one = tensor.cast %s : tensor<1xf32> to tensor<?xf32>
  %two = tensor.cast %r : tensor<2xf32> to tensor<?xf32>
  %0 = tensor.insert_slice %one into %t[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %1 = tensor.insert_slice %one into %t[0, 0] [%n, 1] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %2 = tensor.insert_slice %two into %t[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  return %0, %1, %2 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
}

// CHECK-LABEL: func.func @cast_that_would_show_an_overflow_stays(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[S]] into %[[CAST]][0] [9] [1] : tensor<9xf32> into tensor<?xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<?xf32>
func.func @cast_that_would_show_an_overflow_stays(%s: tensor<9xf32>, %t: tensor<8xf32>) -> tensor<?xf32> {
  %dest = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = tensor.insert_slice %s into %dest[0] [9] [1] : tensor<9xf32> into tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @parallel_insertion_casts_outside(
// CHECK-SAME:    %[[S:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG2:.+]]) in (8) shared_outs(%[[ARG3:.+]] = %[[T]]) -> (tensor<8xf32>) {
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[S]] : tensor<?xf32> to tensor<1xf32>
// CHECK-NEXT:    scf.forall.in_parallel {
// CHECK-NEXT:    tensor.parallel_insert_slice %[[CAST]] into %[[ARG3]][%[[ARG2]]] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<8xf32>
func.func @parallel_insertion_casts_outside(%s: tensor<?xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %0 = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%i] [%c1] [%c1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
