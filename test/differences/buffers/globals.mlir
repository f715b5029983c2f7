// DIFFERENCE: mlir-opt stores an unwritten buffer to an `ml_program.global` if the tensor is used again, and lets the store change what was loaded before; pyopt stores the tensor, and copies what was loaded.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=THEIRS %}

// CHECK:       func.func @exchange(%[[T:[^:]+]]:
// CHECK-NEXT:    %[[HOME:.+]] = memref.get_global
// CHECK-NEXT:    %[[OLD:.+]] = memref.alloc()
// CHECK-NEXT:    memref.copy %[[HOME]], %[[OLD]]
// CHECK:         memref.copy %[[T]],
// CHECK-NEXT:    return %[[OLD]]
// THEIRS:      %[[UNWRITTEN:.+]] = memref.alloc()
// THEIRS-NEXT: memref.get_global
// THEIRS-NEXT: memref.copy %[[UNWRITTEN]],
ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<2xi32>
func.func @exchange(%t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %old = ml_program.global_load @state : tensor<2xi32>
  ml_program.global_store @state = %t : tensor<2xi32>
  return %old, %t : tensor<2xi32>, tensor<2xi32>
}
