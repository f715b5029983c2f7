// RUN: pyopt %s --allow-unregistered-dialect --resolve-shaped-type-result-dims --mlir-print-local-scope --verify-semantics | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --resolve-ranked-shaped-type-result-dims --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @made_tensors(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    return %[[M]], %[[N]], %[[N]] : index, index, index
func.func @made_tensors(%x: f32, %m: index, %n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %empty = tensor.empty(%m, %n) : tensor<?x3x?xf32>
  %splat = tensor.splat %x[%m, %n] : tensor<?x3x?xf32>
  %inserted = tensor.insert_slice %splat into %empty[0, 0, 0] [%m, 3, %n] [1, 1, 1] : tensor<?x3x?xf32> into tensor<?x3x?xf32>
  %0 = tensor.dim %empty, %c0 : tensor<?x3x?xf32>
  %1 = tensor.dim %splat, %c2 : tensor<?x3x?xf32>
  %2 = tensor.dim %inserted, %c2 : tensor<?x3x?xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @rank_reducing_slice(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    return %[[N]] : index
func.func @rank_reducing_slice(%t: tensor<?x?x?xf32>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<1x?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @pad(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:.+]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[N]]]
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[T]], %[[C1]] : tensor<2x?xf32>
// CHECK-NEXT:    %[[V1:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 4)>()[%[[DIM]], %[[N]]]
// CHECK-NEXT:    return %[[V0]], %[[V1]] : index, index
func.func @pad(%t: tensor<2x?xf32>, %x: f32, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[3, %n] high[%n, 4] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @concat(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]: {{.+}}, %[[C:arg[0-9]+]]:
// CHECK-NEXT:    %[[C5:.+]] = arith.constant 5 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[A]], %[[C0]] : tensor<?x?x?xf32>
// CHECK-NEXT:    %[[DIM_0:.+]] = tensor.dim %[[C]], %[[C0]] : tensor<?x?x?xf32>
// CHECK-NEXT:    %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 3)>()[%[[DIM]], %[[DIM_0]]]
// CHECK-NEXT:    %[[DIM_1:.+]] = tensor.dim %[[A]], %[[C1]] : tensor<?x?x?xf32>
// CHECK-NEXT:    return %[[V0]], %[[DIM_1]], %[[C5]] : index, index, index
func.func @concat(%a: tensor<?x?x?xf32>, %b: tensor<3x?x5xf32>, %c: tensor<?x?x?xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.concat dim(0) %a, %b, %c : (tensor<?x?x?xf32>, tensor<3x?x5xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?x?xf32>
  %3 = tensor.dim %0, %c2 : tensor<?x?x?xf32>
  return %1, %2, %3 : index, index, index
}

// CHECK-LABEL: func.func @collapse(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[T]], %[[C0]] : tensor<?x4x?x?xf32>
// CHECK-NEXT:    %[[DIM_0:.+]] = tensor.dim %[[T]], %[[C2]] : tensor<?x4x?x?xf32>
// CHECK-NEXT:    %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) * 4)>()[%[[DIM]], %[[DIM_0]]]
// CHECK-NEXT:    %[[DIM_1:.+]] = tensor.dim %[[T]], %[[C3]] : tensor<?x4x?x?xf32>
// CHECK-NEXT:    return %[[V0]], %[[DIM_1]] : index, index
func.func @collapse(%t: tensor<?x4x?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.collapse_shape %t [[0, 1, 2], [3]] : tensor<?x4x?x?xf32> into tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @expansion_into_two_dynamic_sizes(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    return %[[M]], %[[N]] : index, index
func.func @expansion_into_two_dynamic_sizes(%t: tensor<?xf32>, %m: index, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @expansion_into_one_dynamic_size(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    return %[[N]] : index
func.func @expansion_into_one_dynamic_size(%t: tensor<?xf32>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4, %n] : tensor<?xf32> into tensor<4x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<4x?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @buffers(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[W:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[W]] {{\[\[}}0, 1]] : memref<?x4xf32> into memref<?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[M]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    %[[DIM_0:.+]] = memref.dim %[[COLLAPSE_SHAPE]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    return %[[N]], %[[DIM]], %[[DIM_0]] : index, index, index
func.func @buffers(%m: memref<?xf32>, %w: memref<?x4xf32>, %n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %expanded = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  %aligned = memref.assume_alignment %m, 16 : memref<?xf32>
  %collapsed = memref.collapse_shape %w [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %0 = memref.dim %expanded, %c0 : memref<?x4xf32>
  %1 = memref.dim %aligned, %c0 : memref<?xf32>
  %2 = memref.dim %collapsed, %c0 : memref<?xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @structured_op(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]: {{.+}}, %[[C:arg[0-9]+]]:
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[B]], %[[C1]] : tensor<?x?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
func.func @structured_op(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @unknown_dimension_stays(
// CHECK-SAME:    %[[N:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[C5:.+]] = arith.constant 5 : index
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty(%[[N]]) : tensor<?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[V0]], %[[I]] : tensor<?xf32>
// CHECK-NEXT:    %[[DIM_0:.+]] = tensor.dim %[[V0]], %[[C5]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]], %[[DIM_0]] : index, index
func.func @unknown_dimension_stays(%n: index, %i: index) -> (index, index) {
  %c5 = arith.constant 5 : index
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = tensor.dim %0, %i : tensor<?xf32>
  %2 = tensor.dim %0, %c5 : tensor<?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @shared_output(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG1:.+]]) in (4) shared_outs(%[[ARG2:.+]] = %[[T]]) -> (tensor<?xf32>) {
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[T]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    "test.use"(%[[DIM]]) : (index) -> ()
// CHECK-NEXT:    scf.forall.in_parallel {
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<?xf32>
func.func @shared_output(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<?xf32> {
    %n = tensor.dim %out, %c0 : tensor<?xf32>
    "test.use"(%n) : (index) -> ()
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @carried_tensor_may_change_size(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:.+]] = scf.for %[[ARG2:.+]] = %[[C0]] to %[[N]] step %[[N]] iter_args(%[[ARG3:.+]] = %[[T]]) -> (tensor<?xf32>) {
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[ARG3]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[V1:.+]] = "test.grow"(%[[DIM]]) : (index) -> tensor<?xf32>
// CHECK-NEXT:    scf.yield %[[V1]] : tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<?xf32>
func.func @carried_tensor_may_change_size(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = scf.for %i = %c0 to %n step %n iter_args(%carried = %t) -> tensor<?xf32> {
    %size = tensor.dim %carried, %c0 : tensor<?xf32>
    %next = "test.grow"(%size) : (index) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}
