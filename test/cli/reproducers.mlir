// DEFINE: %{fail} = not pyopt %s -canonicalize=top-down=false -transform-interpreter
// RUN: %{fail} --mlir-pass-pipeline-crash-reproducer=%t.whole 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: FileCheck %s --check-prefix=WHOLE < %t.whole
// RUN: not pyopt %t.whole --run-reproducer 2>&1 | FileCheck %s --check-prefix=AGAIN
// RUN: %{fail} --mlir-pass-pipeline-crash-reproducer=%t.local --mlir-pass-pipeline-local-reproducer
// RUN: FileCheck %s --check-prefix=LOCAL < %t.local

// RUN: pyopt %s -inline -affine-loop-invariant-code-motion -canonicalize \
// RUN:   --mlir-generate-reproducer=%t.works -o /dev/null
// RUN: pyopt %t.works --run-reproducer | FileCheck %s --check-prefix=RUNS
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t.works --run-reproducer | FileCheck %s --check-prefix=RUNS %}

// FAILS: error: could not find a nested named sequence
// FAILS: error: Failures have been detected
// FAILS: note: Pipeline failed while executing [`InterpreterPass` on 'builtin.module' operation]

// WHOLE: arith.addi
// WHOLE: pipeline: "builtin.module(canonicalize{top-down=false},transform-interpreter)"

// AGAIN: error: could not find a nested named sequence

// LOCAL-NOT: arith.addi
// LOCAL:     pipeline: "builtin.module(transform-interpreter)"

// RUNS:      func.func @f
// RUNS-NEXT:   return
// RUNS-NOT:  mlir_reproducer
func.func @f(%x: i32) {
  %unused = arith.addi %x, %x : i32
  return
}
