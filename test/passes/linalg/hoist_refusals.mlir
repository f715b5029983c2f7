// RUN: pyopt %s -hoist-padding --explain=hoist-padding -o %t 2>&1 | FileCheck %s
// RUN: pyopt %s | diff - %t

// CHECK-DAG: declined hoist on tensor.pad: the pad is not directly inside an scf.for
func.func @no_loop(%x: tensor<3xf32>, %zero: f32) {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%j: index):
    tensor.yield %zero : f32
  } : tensor<3xf32> to tensor<4xf32>
  return
}

func.func private @next_tile() -> tensor<3xf32>

func.func @in_a_loop(%x: tensor<3xf32>, %zero: f32, %n: index, %flag: i1) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%carried = %x) -> tensor<3xf32> {
    // CHECK-DAG: declined hoist on tensor.pad: the pad's source is carried by the loop
    %a = tensor.pad %carried low[0] high[1] {
    ^bb0(%j: index):
      tensor.yield %zero : f32
    } : tensor<3xf32> to tensor<4xf32>

    // CHECK-DAG: declined hoist on tensor.pad: the pad's result is not static
    %b = tensor.pad %x low[0] high[%i] {
    ^bb0(%j: index):
      tensor.yield %zero : f32
    } : tensor<3xf32> to tensor<?xf32>

    // CHECK-DAG: declined hoist on tensor.pad: the pad depends on func.call, which has side effects
    %fetched = func.call @next_tile() : () -> tensor<3xf32>
    %c = tensor.pad %fetched low[0] high[1] {
    ^bb0(%j: index):
      tensor.yield %zero : f32
    } : tensor<3xf32> to tensor<4xf32>

    // CHECK-DAG: declined hoist on tensor.pad: the pad depends on scf.execute_region, which has a region
    %wrapped = scf.execute_region -> tensor<3xf32> {
      scf.yield %x : tensor<3xf32>
    }
    %d = tensor.pad %wrapped low[0] high[1] {
    ^bb0(%j: index):
      tensor.yield %zero : f32
    } : tensor<3xf32> to tensor<4xf32>

    // CHECK-DAG: declined hoist on tensor.pad: the pad depends on arith.divui, which may fail
    %quotient = arith.divui %c1, %n : index
    %e = tensor.pad %x low[0] high[%quotient] {
    ^bb0(%j: index):
      tensor.yield %zero : f32
    } : tensor<3xf32> to tensor<4xf32>

    // CHECK-DAG: declined hoist on tensor.pad: the pad is not only an input of structured ops
    %f = tensor.pad %x low[0] high[1] {
    ^bb0(%j: index):
      tensor.yield %zero : f32
    } : tensor<3xf32> to tensor<4xf32>
    %filled = linalg.fill ins(%zero : f32) outs(%f : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %carried : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
