// RUN: pyopt-run %s --entry=collatz --input=27 | FileCheck %s --check-prefix=WHILE
// RUN: pyopt-run %s --entry=factorial --input=10 | FileCheck %s --check-prefix=BRANCH
// RUN: pyopt-run %s --entry=switches --input=2 | FileCheck %s --check-prefix=SWITCH
// RUN: pyopt-run %s --entry=parallel_sum | FileCheck %s --check-prefix=PARALLEL
// RUN: pyopt-run %s --entry=forall_reverses --input='[1, 2, 3]' | FileCheck %s --check-prefix=FORALL
// RUN: pyopt-run %s --entry=affine_triangle --input=4 | FileCheck %s --check-prefix=AFFINE

// WHILE: out0: i32 = 111
func.func @collatz(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %r:2 = scf.while (%n = %start, %count = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %n, %one : i32
    scf.condition(%more) %n, %count : i32, i32
  } do {
  ^bb0(%n: i32, %count: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %triple = arith.muli %n, %three : i32
      %up = arith.addi %triple, %one : i32
      scf.yield %up : i32
    } else {
      %half = arith.shrui %n, %one : i32
      scf.yield %half : i32
    }
    %counted = arith.addi %count, %one : i32
    scf.yield %next, %counted : i32, i32
  }
  return %r#1 : i32
}

// BRANCH: out0: i64 = 3628800
func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %done = arith.cmpi sle, %n, %one : i64
  cf.cond_br %done, ^exit(%one : i64), ^recurse
^recurse:
  %less = arith.subi %n, %one : i64
  %self = func.constant @factorial : (i64) -> i64
  %rest = func.call_indirect %self(%less) : (i64) -> i64
  %product = arith.muli %n, %rest : i64
  cf.br ^exit(%product : i64)
^exit(%result: i64):
  return %result : i64
}

// SWITCH: out0: i32 = 20
func.func @switches(%i: index) -> i32 {
  %flag = scf.index_switch %i -> i32
  case 2 {
    %seven = arith.constant 7 : i32
    scf.yield %seven : i32
  }
  default {
    %zero = arith.constant 0 : i32
    scf.yield %zero : i32
  }
  %twenty = arith.constant 20 : i32
  cf.switch %flag : i32, [default: ^exit(%flag : i32), 7: ^exit(%twenty : i32)]
^exit(%result: i32):
  return %result : i32
}

// PARALLEL: out0: index = 9
func.func @parallel_sum() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c1, %c1) init (%c0) -> index {
    %term = arith.muli %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  return %sum : index
}

// FORALL: out0: tensor<3xi32> = [3 2 1]
func.func @forall_reverses(%x: tensor<3xi32>) -> tensor<3xi32> {
  %r = scf.forall (%i) in (3) shared_outs(%out = %x) -> tensor<3xi32> {
    %mirror = affine.apply affine_map<(i) -> (2 - i)>(%i)
    %element = tensor.extract_slice %x[%i] [1] [1] : tensor<3xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %element into %out[%mirror] [1] [1] : tensor<1xi32> into tensor<3xi32>
    }
  }
  return %r : tensor<3xi32>
}

// AFFINE:      out0: index = 3
// AFFINE-NEXT: out1: index = 1
// AFFINE-NEXT: out2: index = 1
func.func @affine_triangle(%n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %sum = affine.for %i = 0 to %n iter_args(%total = %c0) -> index {
    %next = affine.if affine_set<(i) : (2 - i >= 0)>(%i) -> index {
      %more = arith.addi %total, %i : index
      affine.yield %more : index
    } else {
      affine.yield %total : index
    }
    affine.yield %next : index
  }
  %digits:2 = affine.delinearize_index %sum into (2) : index, index
  return %sum, %digits#0, %digits#1 : index, index, index
}

// RUN: pyopt-run %s --entry=unsigned_counter | FileCheck %s --check-prefix=UNSIGNED
// It counts from 126 up to 130, so the last counter, 129, reads as -127.
// UNSIGNED: out0: i8 = -127
func.func @unsigned_counter() -> i8 {
  %from = arith.constant 126 : i8
  %to = arith.constant 130 : i8
  %one = arith.constant 1 : i8
  %last = scf.for unsigned %i = %from to %to step %one iter_args(%seen = %from) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}
