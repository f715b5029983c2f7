// RUN: pyopt %s --canonicalize --allow-unregistered-dialect --verify-semantics | FileCheck %s
// RUN: pyopt %s --canonicalize="top-down=false test-convergence max-iterations=-1" --allow-unregistered-dialect --verify-semantics \
// RUN:   | FileCheck %s

// CHECK-LABEL: @constants_merge_and_rise
// CHECK-NEXT:    %[[TWO:.+]] = arith.constant 2
// CHECK-NEXT:    %[[ONE:.+]] = arith.constant 1
// CHECK-NEXT:    "x.use"(%[[ONE]])
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      "x.use"(%[[ONE]], %[[TWO]])
func.func @constants_merge_and_rise(%c: i1) {
  %one = arith.constant 1 : i32
  "x.use"(%one) : (i32) -> ()
  scf.if %c {
    %again = arith.constant 1 : i32
    %two = arith.addi %one, %again : i32
    "x.use"(%again, %two) : (i32, i32) -> ()
  }
  return
}

// CHECK-LABEL: @constants_stay_in_unknown_regions
// CHECK-NEXT:    "x.region"
// CHECK-NEXT:      arith.constant
func.func @constants_stay_in_unknown_regions() {
  "x.region"() ({
    %one = arith.constant 1 : i32
    "x.use"(%one) : (i32) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @dead_chains_go_and_effects_stay
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    return
func.func @dead_chains_go_and_effects_stay(%m: memref<f32>, %x: f32) {
  %0 = memref.load %m[] : memref<f32>
  %1 = arith.negf %0 : f32
  %2 = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  return
}
