// RUN: pyopt %s -canonicalize=disable-patterns=InferStaticShapeOfOperands --verify-semantics | FileCheck %s

// The operands of these ops must be equally static, so one pattern casts them all.

// CHECK-LABEL: func.func @cast_of_an_input
// CHECK:         %[[INIT:.+]] = tensor.cast %arg1 : tensor<?x?xi32> to tensor<3x2xi32>
// CHECK:         %[[TURNED:.+]] = linalg.transpose ins(%arg0 : tensor<2x3xi32>) outs(%[[INIT]]
// CHECK:         tensor.cast %[[TURNED]] : tensor<3x2xi32> to tensor<?x?xi32>
func.func @cast_of_an_input(%x: tensor<2x3xi32>, %init: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %any = tensor.cast %x : tensor<2x3xi32> to tensor<?x?xi32>
  %r = linalg.transpose ins(%any : tensor<?x?xi32>) outs(%init : tensor<?x?xi32>) permutation = [1, 0]
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: func.func @cast_of_one_result
// CHECK:         %[[BOTH:.+]]:2 = linalg.reduce ins(%{{.+}} : tensor<3x?xi32>, tensor<3x?xi32>)
// CHECK:         %[[SECOND:.+]] = tensor.cast %[[BOTH]]#1 : tensor<3xi32> to tensor<?xi32>
// CHECK:         return %[[BOTH]]#0, %[[SECOND]]
func.func @cast_of_one_result(%x: tensor<?x?xi32>, %init: tensor<?xi32>) -> (tensor<3xi32>, tensor<?xi32>) {
  %r:2 = linalg.reduce ins(%x, %x : tensor<?x?xi32>, tensor<?x?xi32>) outs(%init, %init : tensor<?xi32>, tensor<?xi32>) dimensions = [1]
    (%a: i32, %b: i32, %sum: i32, %most: i32) {
      %0 = arith.addi %sum, %a : i32
      %1 = arith.maxsi %most, %b : i32
      linalg.yield %0, %1 : i32, i32
    }
  %known = tensor.cast %r#0 : tensor<?xi32> to tensor<3xi32>
  return %known, %r#1 : tensor<3xi32>, tensor<?xi32>
}
