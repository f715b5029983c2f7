// RUN: pyopt %s -control-flow-sink --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @only_pure_ops_of_one_branch_sink
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    arith.xori
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      arith.addi
// CHECK-NEXT:      arith.muli
func.func @only_pure_ops_of_one_branch_sink(%c: i1, %x: i32, %a: memref<i32>) -> i32 {
  %loaded = memref.load %a[] : memref<i32>
  %both = arith.xori %x, %x : i32
  %first = arith.addi %loaded, %x : i32
  %second = arith.muli %first, %both : i32
  %0 = scf.if %c -> i32 {
    scf.yield %second : i32
  } else {
    scf.yield %both : i32
  }
  return %0 : i32
}
