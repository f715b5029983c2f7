// DIFFERENCE: mlir-opt bufferizes tensors of any element type, into memrefs that it cannot read back; pyopt refuses.
// RUN: not pyopt %s -allow-unregistered-dialect -one-shot-bufferize 2>&1 | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -allow-unregistered-dialect -one-shot-bufferize | not mlir-opt-22 -allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  error: 'tensor.extract' op cannot be bufferized: no memref can hold a '!my.thing'
// THEIRS: invalid memref element type
func.func @pick(%things: tensor<4x!my.thing>, %i: index) -> !my.thing {
  %thing = tensor.extract %things[%i] : tensor<4x!my.thing>
  return %thing : !my.thing
}
