// A dialect with a grammar, `parse` and `print` of its own, as the first release asked for.
// RUN: pyopt %examples/plugins/sat.mlir --load-dialect-plugin=%S/Inputs/released/sat.py --canonicalize --verify-semantics | FileCheck %s

// CHECK: %[[MOST:.+]] = arith.constant 127 : i8
// CHECK: sat.add %arg0, %[[MOST]] : i8
