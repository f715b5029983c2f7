// DEFINE: %{print} = pyopt %s --allow-unregistered-dialect
// RUN: %{print} --mlir-print-skip-regions | FileCheck %s --check-prefix=SKIP
// RUN: %{print} --mlir-print-unique-ssa-ids | FileCheck %s --check-prefix=UNIQUE
// RUN: %{print} --mlir-print-value-users | FileCheck %s --check-prefix=USERS
// RUN: %{print} --mlir-use-nameloc-as-prefix | FileCheck %s --check-prefix=NAMES
// RUN: %{print} --mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=PRETTY
// RUN: %{print} -cse -canonicalize -cse --mlir-timing --mlir-timing-display=list -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TIMES

// SKIP: module {...}

// UNIQUE: @first(%arg2: i32, %arg3: i32)
// UNIQUE: @second(%arg0: i32, %arg1: i32)

// USERS-LABEL: @first
// USERS-NEXT:    // %arg0 is used by %low, %high, %[[SUM:[0-9]+]]
// USERS-NEXT:    // %arg1 is unused
// USERS-NEXT:    %[[SUM]] = arith.addi {{.*}} // users: %low, %high
// USERS-NEXT:    arith.mulsi_extended {{.*}} // users: (%[[RETURN:[0-9]+]]), (unused)
// USERS-NEXT:    return {{.*}} // id: %[[RETURN]]

// NAMES-LABEL: @first(%the_input: i32, %arg1: i32)
// NAMES-NEXT:    %sum = arith.addi
// NAMES-NEXT:    %product, %product_0 = arith.mulsi_extended

// PRETTY-LABEL: @first(%arg0: i32 "the input", %arg1: i32 [unknown])
// PRETTY-NEXT:    : i32 "sum"(a.py:1:2) at b.py:3:4
// PRETTY-NEXT:    : i32 [a.py:5:6, "product"]
// PRETTY-NEXT:    : i32 a.py:7:8
// PRETTY-NEXT:    at b.py:3:4

// TIMES:     (100.0%)  root
// TIMES:     CSE
// TIMES-NOT: CSE
// TIMES:     Total

func.func @first(%x: i32 loc("the input"), %y: i32 loc(unknown)) -> i32 {
  %0 = arith.addi %x, %x : i32 loc(callsite("sum"("a.py":1:2) at "b.py":3:4))
  %1, %2 = arith.mulsi_extended %x, %0 : i32 loc(fused["a.py":5:6, "product"])
  return %1 : i32 loc(callsite("a.py":7:8 at "b.py":3:4))
}

func.func @second(%x: i32, %y: i32) {
  return
}
