// DIFFERENCE: mlir-opt changes a constant of `complex<i1>` merely by printing it; pyopt prints what it read.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize --allow-unregistered-dialect | FileCheck %s --check-prefix=THEIRS %}

// mlir-opt stores each part of an element in a byte, but reads it back from a bit.

// CHECK:  dense<(true,true)>
// THEIRS: dense<(true,false)>
"demo.flags"() {bits = dense<(true, true)> : tensor<complex<i1>>} : () -> ()
