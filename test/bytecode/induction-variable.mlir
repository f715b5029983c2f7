// RUN: pyopt %s --emit-bytecode | pyopt --mlir-print-debuginfo | FileCheck %s

// Like that of any argument, its location is written out and gets an alias too.
// CHECK: #loc{{[0-9]+}} = loc("counter")
// CHECK: affine.for %{{.+}} loc("counter") = 0 to 4
affine.for %i loc("counter") = 0 to 4 {
}
