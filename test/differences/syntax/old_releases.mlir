// DIFFERENCE: mlir-opt reads only the syntax of its own release; pyopt also reads that of older ones, and prints it back.
// RUN: pyopt %s | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  = addi %arg0, %arg0
// THEIRS: error: custom op 'func' is unknown
func @f(%x: i32) -> i32 {
  %twice = addi %x, %x : i32
  return %twice : i32
}
