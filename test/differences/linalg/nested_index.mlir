// DIFFERENCE: mlir-opt's `-cse` merges the `linalg.index` of a nested op with that of the op around it; pyopt keeps the two counters.
// RUN: pyopt %s -cse --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -cse | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      linalg.index 0
// CHECK:      %[[INNER:.+]] = linalg.index 0
// CHECK-NEXT: linalg.yield %[[INNER]]
// THEIRS:     linalg.index 0
// THEIRS-NOT: linalg.index
#id = affine_map<(i) -> (i)>
func.func @f(%outer: memref<2xindex>, %inner: memref<3xindex>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%outer : memref<2xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%inner : memref<3xindex>) {
    ^bb0(%older: index):
      %j = linalg.index 0 : index
      linalg.yield %j : index
    }
    linalg.yield %i : index
  }
  return
}
