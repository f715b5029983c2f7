// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops no-analysis-func-filter=swaps" --verify-semantics | FileCheck %s

// Every write has a buffer of its own, so the loop may carry any buffer.
// CHECK-LABEL: @swaps
// CHECK:       scf.for {{.*}} iter_args(%[[A:.+]] = %{{.+}}, %[[B:.+]] = %{{.+}})
// CHECK-NEXT:    scf.yield %[[B]], %[[A]]
func.func @swaps(%s: tensor<2xi32>, %t: tensor<2xi32>, %n: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %s, %b = %t) -> (tensor<2xi32>, tensor<2xi32>) {
    scf.yield %b, %a : tensor<2xi32>, tensor<2xi32>
  }
  return %last#0 : tensor<2xi32>
}
