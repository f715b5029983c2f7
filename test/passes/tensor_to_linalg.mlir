// RUN: pyopt %s -convert-tensor-to-linalg --verify-semantics | FileCheck %s

// CHECK-LABEL: @one_value_is_a_fill
// CHECK:       %[[BORDER:.+]] = linalg.fill ins(%arg1
// CHECK:       tensor.insert_slice %arg0 into %[[BORDER]][1]
func.func @one_value_is_a_fill(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %r = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @a_border_that_varies_is_generated
// CHECK:       %[[BORDER:.+]] = tensor.generate
// CHECK:       tensor.insert_slice %arg0 into %[[BORDER]][1] [3]
func.func @a_border_that_varies_is_generated(%x: tensor<3xindex>) -> tensor<6xindex> {
  %r = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    %twice = arith.addi %i, %i : index
    tensor.yield %twice : index
  } : tensor<3xindex> to tensor<6xindex>
  return %r : tensor<6xindex>
}
