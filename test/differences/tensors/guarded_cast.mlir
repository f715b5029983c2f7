// DIFFERENCE: mlir-opt gives a `tensor.pad` the type of a cast that runs only under a size check; pyopt does so only within one block.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize --allow-unregistered-dialect | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  } : tensor<?xf32> to tensor<?xf32>
// THEIRS: } : tensor<?xf32> to tensor<8xf32>
func.func @f(%t: tensor<?xf32>, %x: f32, %fits: i1) {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  scf.if %fits {
    %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
    "other.use"(%1) : (tensor<8xf32>) -> ()
  }
  return
}
