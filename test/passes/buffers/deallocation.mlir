// RUN: pyopt %s -buffer-deallocation-pipeline --verify-semantics | FileCheck %s
// RUN: pyopt %s -expand-realloc=emit-deallocs=false -ownership-based-buffer-deallocation=private-function-dynamic-ownership --verify-semantics | FileCheck %s --check-prefix=OWNERS
// RUN: pyopt %s -expand-realloc=emit-deallocs=false -ownership-based-buffer-deallocation -convert-bufferization-to-memref --verify-semantics | FileCheck %s --check-prefix=LOWERED

!row = memref<4xi32>

// LOWERED-NOT: bufferization.
// LOWERED:     call @dealloc_helper
// LOWERED-NOT: bufferization.
// LOWERED:     func.func private @dealloc_helper

// CHECK-LABEL: func.func @scratch_is_freed_and_the_result_is_not
// CHECK-NEXT:    %[[SCRATCH:.+]] = memref.alloc()
// CHECK-NEXT:    %[[RESULT:.+]] = memref.alloc()
// CHECK:         memref.dealloc %[[SCRATCH]]
// CHECK-NEXT:    return %[[RESULT]]
// OWNERS-LABEL: func.func @scratch_is_freed_and_the_result_is_not
// OWNERS:         bufferization.dealloc ({{.*}}) if ({{.*}}) retain (%[[RESULT:.+]] : memref<4xi32>)
// OWNERS-NEXT:    return %[[RESULT]] :
func.func @scratch_is_freed_and_the_result_is_not(%x: i32) -> !row {
  %scratch = memref.alloc() : !row
  %result = memref.alloc() : !row
  linalg.fill ins(%x : i32) outs(%scratch : !row)
  linalg.add ins(%scratch, %scratch : !row, !row) outs(%result : !row)
  return %result : !row
}

// CHECK-LABEL: func.func private @argument_is_cloned
// CHECK-NEXT:    %[[CLONE:.+]] = bufferization.clone
// CHECK-NEXT:    return %[[CLONE]]
// OWNERS-LABEL: func.func private @argument_is_cloned
// OWNERS-SAME:    -> (memref<4xi32>, i1)
// OWNERS-NOT:     bufferization.clone
// OWNERS:         return
func.func private @argument_is_cloned(%m: !row) -> !row {
  return %m : !row
}

// CHECK-LABEL: func.func @caller_frees_results
// CHECK:         %[[GOT:.+]] = call
// CHECK:         %[[BASE:[^,]+]], {{.*}} = memref.extract_strided_metadata %[[GOT]]
// CHECK-NEXT:    memref.dealloc %[[BASE]]
func.func @caller_frees_results(%m: !row, %i: index) -> i32 {
  %got = call @argument_is_cloned(%m) : (!row) -> !row
  %x = memref.load %got[%i] : !row
  return %x : i32
}

// CHECK-LABEL: func.func @ownership_depends_on_the_branch
// CHECK:       ^bb2(%{{.+}}: memref<4xi32>, %[[OWNED:.+]]: i1):
// CHECK:         scf.if %[[OWNED]] {
// CHECK-NEXT:      memref.dealloc
func.func @ownership_depends_on_the_branch(%m: !row, %p: i1, %x: i32, %i: index) -> i32 {
  cf.cond_br %p, ^new, ^join(%m : !row)
^new:
  %new = memref.alloc() : !row
  linalg.fill ins(%x : i32) outs(%new : !row)
  cf.br ^join(%new : !row)
^join(%either: !row):
  %y = memref.load %either[%i] : !row
  return %y : i32
}

// CHECK-LABEL: func.func @loop_frees_the_previous_buffer
// CHECK:         scf.for {{.*}} -> (memref<4xi32>, i1)
// CHECK:           scf.if
// CHECK-NEXT:        memref.dealloc
// CHECK:           scf.yield %{{.+}}, %true
func.func @loop_frees_the_previous_buffer(%m: !row, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %m) -> !row {
    %new = memref.alloc() : !row
    linalg.add ins(%old, %old : !row, !row) outs(%new : !row)
    scf.yield %new : !row
  }
  %x = memref.load %last[%c0] : !row
  return %x : i32
}

// OWNERS-LABEL: func.func @choice_is_owned_if_the_chosen_buffer_is
// OWNERS:         %[[OWNED:.+]] = arith.select %{{.+}}, %true{{.*}}, %false{{.*}} : i1
// OWNERS-NEXT:    scf.if %[[OWNED]]
func.func @choice_is_owned_if_the_chosen_buffer_is(%m: !row, %p: i1, %x: i32) -> !row {
  %new = memref.alloc() : !row
  %either = arith.select %p, %new, %m : !row
  linalg.fill ins(%x : i32) outs(%new : !row)
  return %either : !row
}

// CHECK-LABEL: func.func @reallocation
// CHECK-NOT:     memref.realloc
// CHECK:         memref.dealloc
func.func @reallocation(%x: i32) -> memref<8xi32> {
  %short = memref.alloc() : !row
  linalg.fill ins(%x : i32) outs(%short : !row)
  %long = memref.realloc %short : !row to memref<8xi32>
  return %long : memref<8xi32>
}
