// DIFFERENCE: mlir-opt crashes when it drops the unit dimensions of a pad whose constant is in its body; pyopt moves the constant out.
// RUN: pyopt %s -linalg-fold-unit-extent-dims --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ sh -c 'mlir-opt-22 %s -linalg-fold-unit-extent-dims 2>&1; true' | FileCheck %s --check-prefix=THEIRS %}

// THEIRS: Stack dump
// CHECK: arith.constant 7
// CHECK: tensor.pad %{{.+}} low[1] high[2]
func.func @constant_inside(%x: tensor<1x2xi32>) -> tensor<1x5xi32> {
  %r = tensor.pad %x low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %seven = arith.constant 7 : i32
    tensor.yield %seven : i32
  } : tensor<1x2xi32> to tensor<1x5xi32>
  return %r : tensor<1x5xi32>
}
