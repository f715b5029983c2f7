// RUN: pyopt %s --split-input-file --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// The first implicit module is at 0:0, and each later one is where its chunk starts.

// -----

// CHECK: } loc("{{.+}}":0:0)
// CHECK: } loc("{{.+}}":4:9)
