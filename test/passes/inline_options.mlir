// RUN: pyopt %s --inline="default-pipeline=" --mlir-print-debuginfo --mlir-print-local-scope --verify-semantics | FileCheck %s --check-prefix=PLAIN
// RUN: pyopt %s --inline="op-pipelines=func.func(cse)" --verify-semantics | FileCheck %s --check-prefix=CSE
// RUN: pyopt %s --inline="max-iterations=1" --verify-semantics | FileCheck %s --check-prefix=ONCE
// RUN: pyopt %s --inline="inlining-threshold=10" --verify-semantics | FileCheck %s --check-prefix=SMALL
// RUN: not pyopt %s --pass-pipeline="builtin.module(func.func(inline))" 2>&1 | FileCheck %s --check-prefix=NESTED

// NESTED: error: 'func.func' op {{.*}}does not define a symbol table

func.func private @double(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32 loc("sum")
  return %sum : i32
}

func.func private @forward(%x: i32) -> i32 {
  %r = call @double(%x) : (i32) -> i32 loc("inner")
  return %r : i32
}

// PLAIN-LABEL: func.func @main
// PLAIN:         arith.addi {{.*}} loc(callsite("sum" at callsite("inner" at "first")))
// PLAIN-NEXT:    arith.addi {{.*}} loc(callsite("sum" at "second"))

// CSE-LABEL: func.func @main
// CSE:         %[[SUM:.+]] = arith.addi
// CSE-NEXT:    return %[[SUM]], %[[SUM]]

// ONCE-LABEL: func.func @main
// ONCE:         %[[FIRST:.+]] = arith.addi
// ONCE-NEXT:    %[[SECOND:.+]] = arith.addi
// ONCE-NEXT:    return %[[FIRST]], %[[SECOND]]

// SMALL-LABEL: func.func @main
// SMALL:         call @forward
// SMALL-NEXT:    call @double
func.func @main() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %a = call @forward(%one) : (i32) -> i32 loc("first")
  %b = call @double(%one) : (i32) -> i32 loc("second")
  return %a, %b : i32, i32
}
