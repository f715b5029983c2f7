// DIFFERENCE: mlir-opt cannot bufferize the argument of a block that is never reached; pyopt gives it any layout.
// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  ^bb1(%{{.+}}: memref<2xi32, strided<[?], offset: ?>>)
// THEIRS: could not infer buffer type of block argument
func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
  return %t : tensor<2xi32>
^never(%again: tensor<2xi32>):
  cf.br ^never(%again : tensor<2xi32>)
}
