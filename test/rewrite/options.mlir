// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s --check-prefix=MERGED
// RUN: pyopt %s --canonicalize="enable-patterns=(anonymous namespace)::AddIAddConstant" | FileCheck %s --check-prefix=MERGED
// RUN: pyopt %s --canonicalize="disable-patterns=Other,(anonymous namespace)::AddIAddConstant" | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s --canonicalize=enable-patterns=Other | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s --canonicalize=max-iterations=0 | FileCheck %s --check-prefix=KEPT
// RUN: pyopt %s --canonicalize=max-num-rewrites=0 | FileCheck %s --check-prefix=KEPT

// MERGED:       arith.constant 6
// MERGED-NEXT:  arith.addi
// MERGED-NEXT:  return
// KEPT-COUNT-2: arith.addi
func.func @add_twice(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %0 = arith.addi %x, %three : i32
  %1 = arith.addi %0, %three : i32
  return %1 : i32
}
