// RUN: pyopt %s -linalg-generalize-named-ops -linalg-specialize-generic-ops --verify-semantics | FileCheck %s

// CHECK-LABEL: @widening_gets_a_name
// CHECK-NEXT:  linalg.conv_1d
func.func @widening_gets_a_name(%x: tensor<3xi8>, %w: tensor<2xi8>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<3xi8>, tensor<2xi8>) outs(%y : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @narrowing_stays_generic
// CHECK-NEXT:  linalg.generic
func.func @narrowing_stays_generic(%x: tensor<3xi32>, %w: tensor<2xi32>, %y: tensor<2xi8>) -> tensor<2xi8> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<3xi32>, tensor<2xi32>) outs(%y : tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @so_do_booleans
// CHECK-NEXT:  linalg.generic
func.func @so_do_booleans(%x: tensor<3xi1>, %w: tensor<2xi1>, %y: tensor<2xi1>) -> tensor<2xi1> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<3xi1>, tensor<2xi1>) outs(%y : tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @and_complex_numbers
// CHECK-NEXT:  linalg.generic
func.func @and_complex_numbers(%x: tensor<3xcomplex<f32>>, %w: tensor<2xcomplex<f32>>, %y: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %0 = linalg.conv_1d ins(%x, %w : tensor<3xcomplex<f32>>, tensor<2xcomplex<f32>>) outs(%y : tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %0 : tensor<2xcomplex<f32>>
}
