// RUN: pyopt %s -one-shot-bufferize=bufferize-function-boundaries --split-input-file --allow-unregistered-dialect --verify-diagnostics -o %t
// RUN: echo "" | not pyopt -one-shot-bufferize=print-conflicts 2>&1 | FileCheck %s
// CHECK: 'print-conflicts' requires 'test-analysis-only'

func.func @unknown_op(%t: tensor<4xi32>) {
  // expected-error @+1 {{op was not bufferized}}
  "some.use"(%t) : (tensor<4xi32>) -> ()
  return
}

// -----

func.func @loop_swaps_its_buffers(%t: tensor<4xi32>, %u: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %t, %b = %u) -> (tensor<4xi32>, tensor<4xi32>) {
    // expected-error @+1 {{Yield operand #0 is not equivalent to the corresponding iter bbArg}}
    scf.yield %b, %a : tensor<4xi32>, tensor<4xi32>
  }
  return %r#0 : tensor<4xi32>
}

// -----

func.func @buffer_may_have_aliases(%m: memref<4xi32>) -> tensor<4xi32> {
  // expected-error @+1 {{to_tensor ops without `restrict` are not supported}}
  %t = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}

// -----

func.func @destination_is_still_needed(%t: tensor<4xi32>, %u: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  // expected-error @+1 {{cannot avoid RaW conflict}}
  %r = bufferization.materialize_in_destination %u in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}
