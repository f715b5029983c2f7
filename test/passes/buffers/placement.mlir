// RUN: pyopt %s -buffer-hoisting --verify-semantics | FileCheck %s --check-prefix=BRANCHES
// RUN: pyopt %s -buffer-loop-hoisting --verify-semantics --explain 2>%t | FileCheck %s --check-prefix=LOOPS
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s -promote-buffers-to-stack=max-alloc-size-in-bytes=16 --verify-semantics | FileCheck %s --check-prefix=STACK

!row = memref<4xi32>

// BRANCHES-LABEL: func.func @leaves_its_arm
// BRANCHES-NEXT:    memref.alloc()
// BRANCHES-NEXT:    scf.if
// STACK-LABEL: func.func @leaves_its_arm
// STACK:         memref.alloca()
func.func @leaves_its_arm(%m: !row, %p: i1, %x: i32, %i: index) -> i32 {
  %either = scf.if %p -> !row {
    %new = memref.alloc() : !row
    linalg.fill ins(%x : i32) outs(%new : !row)
    scf.yield %new : !row
  } else {
    scf.yield %m : !row
  }
  %y = memref.load %either[%i] : !row
  return %y : i32
}

// LOOPS-LABEL: func.func @in_a_loop
// LOOPS:         memref.alloc() : memref<4xi32>
// LOOPS-NEXT:    scf.for
// LOOPS-NEXT:      memref.alloc(%{{.+}}) : memref<?xi32>
// LOOPS-NEXT:      memref.alloc() : memref<4xi32>
// WHY-DAG: a size is computed in its block
// WHY-DAG: an alias of it outlives the iteration
// STACK-LABEL: func.func @in_a_loop
// STACK:         scf.for
// STACK-NEXT:      memref.alloca()
// STACK-NEXT:      memref.alloc(%
// STACK-NEXT:      memref.alloc()
func.func @in_a_loop(%m: !row, %n: index) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %m) -> !row {
    %scratch = memref.alloc() : !row
    %growing = memref.alloc(%i) : memref<?xi32>
    %new = memref.alloc() : !row
    memref.copy %old, %scratch : !row to !row
    linalg.add ins(%old, %scratch : !row, !row) outs(%new : !row)
    scf.yield %new : !row
  }
  return %last : !row
}

// STACK-LABEL: func.func @too_large_or_returned
// STACK-NOT:     memref.alloca
func.func @too_large_or_returned(%x: i32) -> !row {
  %large = memref.alloc() : memref<5xi32>
  %returned = memref.alloc() : !row
  linalg.fill ins(%x : i32) outs(%returned : !row)
  return %returned : !row
}
