// DIFFERENCE: Once the entry of a loop of blocks folds away, mlir-opt may merge them into a cycle of ops and never end; pyopt erases them.
// RUN: pyopt %s -canonicalize=top-down=false --verify-semantics | FileCheck %s
// There is no line for mlir-opt, which would hang.

// CHECK-LABEL: func.func @counts_over_three_blocks
// CHECK-NEXT:    return
func.func @counts_over_three_blocks(%limit: i32) {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  cf.cond_br %true, ^done, ^first(%one : i32)
^first(%n: i32):
  %stop = arith.cmpi eq, %n, %limit : i32
  cf.cond_br %stop, ^done, ^second
^second:
  %m = arith.addi %n, %one : i32
  %halt = arith.cmpi eq, %m, %limit : i32
  cf.cond_br %halt, ^done, ^third
^third:
  %next = arith.addi %m, %one : i32
  cf.br ^first(%next : i32)
^done:
  return
}
