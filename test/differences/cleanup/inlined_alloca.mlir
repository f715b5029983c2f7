// DIFFERENCE: mlir-opt inlines an `alloca` into a loop, where the stack overflows; pyopt keeps the call unless the loop is short.
// RUN: pyopt %s -inline | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -inline | FileCheck %s --check-prefix=THEIRS %}

func.func private @fill(memref<64xi32>) -> i1

func.func private @with_scratch() -> i1 {
  %scratch = memref.alloca() : memref<64xi32>
  %more = func.call @fill(%scratch) : (memref<64xi32>) -> i1
  return %more : i1
}

// CHECK-LABEL: func.func @loop_of_branches
// CHECK:         call @with_scratch
// THEIRS-LABEL: func.func @loop_of_branches
// THEIRS:       ^bb1:
// THEIRS-NEXT:    memref.alloca
func.func @loop_of_branches() {
  cf.br ^again
^again:
  %more = func.call @with_scratch() : () -> i1
  cf.cond_br %more, ^again, ^done
^done:
  return
}

// CHECK-LABEL: func.func @long_and_short_loops
// CHECK:         scf.for
// CHECK-NEXT:      call @with_scratch
// CHECK:         scf.for
// CHECK-NEXT:      memref.alloca
func.func @long_and_short_loops(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c1 {
    %more = func.call @with_scratch() : () -> i1
  }
  scf.for %i = %c0 to %c8 step %c1 {
    %more = func.call @with_scratch() : () -> i1
  }
  return
}
