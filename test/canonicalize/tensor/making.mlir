// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @empty_takes_constant_sizes(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CM4:.+]] = arith.constant -4 : index
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty(%[[N]], %[[CM4]]) : tensor<4x?x?xf32, "tiled">
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[V0]] : tensor<4x?x?xf32, "tiled"> to tensor<?x?x?xf32, "tiled">
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?x?xf32, "tiled">
func.func @empty_takes_constant_sizes(%n: index) -> tensor<?x?x?xf32, "tiled"> {
  %c4 = arith.constant 4 : index
  %minus = arith.constant -4 : index
  %0 = tensor.empty(%c4, %n, %minus) : tensor<?x?x?xf32, "tiled">
  return %0 : tensor<?x?x?xf32, "tiled">
}

// CHECK-LABEL: func.func @empty_takes_a_cast(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty(%[[N]]) : tensor<4x?xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4x?xf32>
func.func @empty_takes_a_cast(%m: index, %n: index) -> tensor<4x?xf32> {
  %0 = tensor.empty(%m, %n) : tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<4x?xf32>
  return %1 : tensor<4x?xf32>
}

// CHECK-LABEL: func.func @empty_keeps_its_encoding(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty() : tensor<4xf32, "tiled">
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32, "tiled">
// DIFFERS: tensors/invalid_static_sizes
func.func @empty_keeps_its_encoding(%m: index) -> tensor<4xf32, "tiled"> {
  %0 = tensor.empty(%m) : tensor<?xf32, "tiled">
  %1 = tensor.cast %0 : tensor<?xf32, "tiled"> to tensor<4xf32, "tiled">
  return %1 : tensor<4xf32, "tiled">
}

// CHECK-LABEL: func.func @generate_takes_constant_sizes(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[GENERATED:.+]] = tensor.generate %[[N]] {
// CHECK-NEXT:    ^bb0(%[[ARG1:.+]]: index, %[[ARG2:.+]]: index):
// CHECK-NEXT:    %[[V0:.+]] = arith.addi %[[ARG1]], %[[ARG2]] : index
// CHECK-NEXT:    tensor.yield %[[V0]] : index
// CHECK-NEXT:    } : tensor<?x4xindex>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[GENERATED]] : tensor<?x4xindex> to tensor<?x?xindex>
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?xindex>
func.func @generate_takes_constant_sizes(%n: index) -> tensor<?x?xindex> {
  %c4 = arith.constant 4 : index
  %0 = tensor.generate %n, %c4 {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    tensor.yield %sum : index
  } : tensor<?x?xindex>
  return %0 : tensor<?x?xindex>
}

// CHECK-LABEL: func.func @constant_splats(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 1.500000e+00 : f32
// CHECK-NEXT:    %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<1.500000e+00> : tensor<4xf32>
// CHECK-NEXT:    %[[SPLAT:.+]] = tensor.splat %[[CST]][%[[N]]] : tensor<?xf32>
// CHECK-NEXT:    %[[SPLAT_1:.+]] = tensor.splat %[[CST]][%[[C4]]] : tensor<?xf32>
// CHECK-NEXT:    return %[[CST_0]], %[[SPLAT]], %[[SPLAT_1]] : tensor<4xf32>, tensor<?xf32>, tensor<?xf32>
func.func @constant_splats(%n: index) -> (tensor<4xf32>, tensor<?xf32>, tensor<?xf32>) {
  %x = arith.constant 1.5 : f32
  %c4 = arith.constant 4 : index
  %0 = tensor.splat %x : tensor<4xf32>
  %1 = tensor.splat %x[%n] : tensor<?xf32>
  %2 = tensor.splat %x[%c4] : tensor<?xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @constant_elements(
// CHECK-SAME:    %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<> : tensor<0xi8>
// CHECK-NEXT:    %[[C1_I8:.+]] = arith.constant 1 : i8
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<{{\[\[}}1], [-2]]> : tensor<2x1xi8>
// CHECK-NEXT:    %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[C1_I8]], %[[X]] : tensor<2xi8>
// CHECK-NEXT:    return %[[CST_0]], %[[FROM_ELEMENTS]], %[[CST]] : tensor<2x1xi8>, tensor<2xi8>, tensor<0xi8>
func.func @constant_elements(%x: i8) -> (tensor<2x1xi8>, tensor<2xi8>, tensor<0xi8>) {
  %a = arith.constant 1 : i8
  %b = arith.constant -2 : i8
  %0 = tensor.from_elements %a, %b : tensor<2x1xi8>
  %1 = tensor.from_elements %a, %x : tensor<2xi8>
  %2 = tensor.from_elements : tensor<0xi8>
  return %0, %1, %2 : tensor<2x1xi8>, tensor<2xi8>, tensor<0xi8>
}

// CHECK-LABEL: func.func @complex_elements(
// CHECK-NEXT:    %[[CST:.+]] = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f32>>
// CHECK-NEXT:    %[[SPLAT:.+]] = tensor.splat %[[CST]] : tensor<2xcomplex<f32>>
// CHECK-NEXT:    return %[[CST_0]], %[[SPLAT]] : tensor<1xcomplex<f32>>, tensor<2xcomplex<f32>>
func.func @complex_elements() -> (tensor<1xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %0 = tensor.from_elements %z : tensor<1xcomplex<f32>>
  %1 = tensor.splat %z : tensor<2xcomplex<f32>>
  return %0, %1 : tensor<1xcomplex<f32>>, tensor<2xcomplex<f32>>
}

// CHECK-LABEL: func.func @concat_of_one(
// CHECK-SAME:    %[[T:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[T]], %[[CAST]] : tensor<4xf32>, tensor<?xf32>
func.func @concat_of_one(%t: tensor<4xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<?xf32>
  return %0, %1 : tensor<4xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @concat_shares_sizes(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[A]] : tensor<2x?x5xf32> to tensor<2x4x5xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[B]] : tensor<3x4x?xf32> to tensor<3x4x5xf32>
// CHECK-NEXT:    %[[CONCAT:.+]] = tensor.concat dim(0) %[[CAST]], %[[CAST_0]] : (tensor<2x4x5xf32>, tensor<3x4x5xf32>) -> tensor<5x4x5xf32>
// CHECK-NEXT:    %[[CAST_1:.+]] = tensor.cast %[[CONCAT]] : tensor<5x4x5xf32> to tensor<?x?x?xf32>
// CHECK-NEXT:    return %[[CAST_1]] : tensor<?x?x?xf32>
func.func @concat_shares_sizes(%a: tensor<2x?x5xf32>, %b: tensor<3x4x?xf32>) -> tensor<?x?x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?x5xf32>, tensor<3x4x?xf32>) -> tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// CHECK-LABEL: func.func @concat_keeps_a_more_static_result(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]:
// CHECK-NEXT:    %[[CONCAT:.+]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<?x?xf32>, tensor<3x?xf32>) -> tensor<7x4xf32>
// CHECK-NEXT:    return %[[CONCAT]] : tensor<7x4xf32>
func.func @concat_keeps_a_more_static_result(%a: tensor<?x?xf32>, %b: tensor<3x?xf32>) -> tensor<7x4xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<3x?xf32>) -> tensor<7x4xf32>
  return %0 : tensor<7x4xf32>
}

// CHECK-LABEL: func.func @concat_with_encodings(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[A]] : tensor<2x?xf32, "tiled"> to tensor<2x4xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = tensor.cast %[[B]] : tensor<3x4xf32, "tiled"> to tensor<3x4xf32>
// CHECK-NEXT:    %[[CONCAT:.+]] = tensor.concat dim(0) %[[CAST]], %[[CAST_0]] : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
// CHECK-NEXT:    %[[CAST_1:.+]] = tensor.cast %[[CONCAT]] : tensor<5x4xf32> to tensor<?x?xf32, "tiled">
// CHECK-NEXT:    return %[[CAST_1]] : tensor<?x?xf32, "tiled">
func.func @concat_with_encodings(%a: tensor<2x?xf32, "tiled">, %b: tensor<3x4xf32, "tiled">) -> tensor<?x?xf32, "tiled"> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32, "tiled">, tensor<3x4xf32, "tiled">) -> tensor<?x?xf32, "tiled">
  return %0 : tensor<?x?xf32, "tiled">
}
