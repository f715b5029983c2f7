// RUN: pyopt-equiv %s %s --strict | FileCheck %s
// RUN: pyopt %s -allow-unregistered-dialect -canonicalize --verify-semantics -o %t 2>&1 | FileCheck %s --check-prefix=PASS

// A changed function that cannot be run fails only a strict check.
// RUN: pyopt-equiv %s %t
// RUN: sh -c 'pyopt-equiv %s %t --strict; test $? = 3'
// RUN: not pyopt %s -allow-unregistered-dialect -canonicalize --verify-semantics --strict 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: pyopt %s -allow-unregistered-dialect -canonicalize --verify-semantics --budget=1e-9 -o %t 2>&1 | FileCheck %s --check-prefix=LATE
// RUN: not pyopt %s --budget=0 2>&1 | FileCheck %s --check-prefix=BAD

// LATE: @decides: not checked: takes longer than its budget
// BAD: error: '0' is invalid for --budget=SECONDS

// Both versions' decisions are counted.
// CHECK: @decides: same results: {{[0-9]+}} trials, covering 2/2 branches, 2/2 loops, 2/2 comparisons{{$}}
func.func @decides(%n: index, %m: memref<?xindex>) {
  %unused = arith.constant 5 : index
  %c = arith.constant 20 : index
  affine.for %i = 0 to %n {
    %small = arith.cmpi slt, %i, %c : index
    scf.if %small {
      memref.store %i, %m[%i] : memref<?xindex>
    }
  }
  return
}

func.func @no_square_is_two(%x: i32, %m: memref<i32>) {
  %unused = arith.constant 5 : index
  %two = arith.constant 2 : i32
  %square = arith.muli %x, %x : i32
  %never = arith.cmpi eq, %square, %two : i32
  scf.if %never {
    // CHECK: @no_square_is_two: same results: {{.*}} 0/2 branches, 0/2 comparisons; no trial reached {{.*}}verdicts.mlir:[[# @LINE + 2]]:5{{$}}
    // PASS: after -canonicalize, @no_square_is_two: same results: {{.*}} no trial reached {{.*}}verdicts.mlir:[[# @LINE + 1]]:5{{$}}
    memref.store %x, %m[] : memref<i32>
  }
  return
}

// CHECK: @opaque: not checked: cannot run 'other.op'
// STRICT: verdicts.mlir:[[# @LINE + 1]]:1: error: -canonicalize changed @opaque, which could not be checked: cannot run 'other.op'
func.func @opaque() {
  %unused = arith.constant 0 : i32
  "other.op"() : () -> ()
  return
}
