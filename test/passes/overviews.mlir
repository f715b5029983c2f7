// RUN: pyopt %s -symbol-privatize=exclude=main | FileCheck %s --check-prefix=PRIVATE
// RUN: pyopt %s -print-op-stats -o /dev/null 2>&1 | FileCheck %s --check-prefix=TABLE
// RUN: pyopt %s -print-op-stats=json -o /dev/null 2>&1 | FileCheck %s --check-prefix=JSON
// RUN: pyopt %s -view-op-graph=max-label-len=8 -o /dev/null 2>&1 | FileCheck %s --check-prefix=GRAPH
// RUN: pyopt %s -view-op-graph="print-control-flow-edges print-data-flow-edges=false print-attrs=false print-result-types=false" \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=BARE

// PRIVATE: func.func private @helper
// PRIVATE: func.func @main

// TABLE:      arith.addi {{ *}}, 1
// TABLE-NEXT: builtin.module , 1
// TABLE-NEXT: func.func {{ *}}, 2

// JSON: "func.return" : 2

// GRAPH: digraph G {
// GRAPH: v[[SUM:[0-9]+]] [{{.*}}arith.addi{{.*}} %0 tensor\<1...
// GRAPH: v[[RETURN:[0-9]+]] [{{.*}}func.return
// GRAPH: v[[SUM]]:res_0:s -> v[[RETURN]]:arg_0:n[style = solid];
// GRAPH-NOT: dashed

// BARE: v[[SUM:[0-9]+]] [{{.*}}arith.addi\l|{<res_0> %0}}
// BARE: v[[RETURN:[0-9]+]] [{{.*}}func.return
// BARE: v[[SUM]] -> v[[RETURN]][style = dashed];
// BARE-NOT: solid

func.func @helper() {
  return
}

func.func @main(%x: tensor<16xi32>) -> tensor<16xi32> {
  %0 = arith.addi %x, %x : tensor<16xi32>
  return %0 : tensor<16xi32>
}
