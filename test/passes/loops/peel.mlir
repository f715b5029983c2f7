// RUN: pyopt %s -scf-for-loop-peeling -canonicalize --verify-semantics | FileCheck %s --check-prefixes=CHECK,LAST
// RUN: pyopt %s -scf-for-loop-peeling=skip-partial=false -canonicalize --verify-semantics | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: pyopt %s -scf-for-loop-peeling=peel-front -canonicalize --verify-semantics | FileCheck %s --check-prefixes=CHECK,FRONT

// CHECK-LABEL: func.func @minimum_is_decided_in_both_parts
// LAST-NOT:      affine.min
// LAST:          scf.for %{{.+}} = %c0 to %c8 step %c4
// LAST-NEXT:       arith.muli %{{.+}}, %c4
// LAST:          arith.muli %{{.+}}, %c2
// FRONT:         %[[FIRST:.+]] = arith.muli
// FRONT:         scf.for %{{.+}} = %c4 to %c10 step %c4 iter_args(%{{.+}} = %[[FIRST]])
func.func @minimum_is_decided_in_both_parts(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %0 = scf.for %i = %c0 to %c10 step %c4 iter_args(%product = %x) -> index {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%c10]
    %1 = arith.muli %product, %size : index
    scf.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @loop_in_a_partial_iteration
// LAST-COUNT-2:  scf.for %{{.+}} = %c0 to %c4 step %c2
// LAST:          scf.for %{{.+}} = %c0 to %c5 step %c2
// ALL-COUNT-3:   scf.for %{{.+}} = %c0 to %c4 step %c2
func.func @loop_in_a_partial_iteration(%a: memref<5x5xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c5 step %c2 {
    scf.for %j = %c0 to %c5 step %c2 {
      memref.store %j, %a[%i, %j] : memref<5x5xindex>
    }
  }
  return
}
