// RUN: pyopt %s -affine-loop-normalize --mlir-print-local-scope --verify-semantics | FileCheck %s --check-prefixes=CHECK,KEEP
// RUN: pyopt %s -affine-loop-normalize=promote-single-iter --mlir-print-local-scope --verify-semantics | FileCheck %s --check-prefixes=CHECK,PROMOTE
// RUN: pyopt %s -affine-simplify-structures --mlir-print-local-scope --verify-semantics | FileCheck %s --check-prefix=SIMPLE

// CHECK-LABEL: func.func @loops_count_from_zero
// CHECK-NEXT:    affine.for %[[I:.+]] = 0 to 3 {
// CHECK-NEXT:      affine.apply affine_map<(d0) -> (d0 * 3 + 1)>(%[[I]])
// CHECK:         affine.parallel (%[[J:.+]]) = (0) to (2) {
// CHECK-NEXT:      affine.apply affine_map<(d0) -> (d0 * 4 + 2)>(%[[J]])
func.func @loops_count_from_zero(%a: memref<8xindex>) {
  affine.for %i = 1 to 8 step 3 {
    affine.store %i, %a[%i] : memref<8xindex>
  }
  affine.parallel (%j) = (2) to (8) step (4) {
    affine.store %j, %a[%j] : memref<8xindex>
  }
  return
}

// CHECK-LABEL: func.func @one_iteration
// KEEP-NEXT:     affine.for %{{.+}} = 0 to 1 {
// PROMOTE-NEXT:  %[[I:.+]] = arith.constant 5 : index
// PROMOTE-NEXT:  affine.store %[[I]]
func.func @one_iteration(%a: memref<8xindex>) {
  affine.for %i = 5 to 7 step 2 {
    affine.store %i, %a[%i] : memref<8xindex>
  }
  return
}

// SIMPLE-LABEL: func.func @idle_and_impossible_constraints
// SIMPLE:         affine.if affine_set<(d0) : (d0 - 2 >= 0)>
// SIMPLE-NOT:     affine.if affine_set<(d0)
func.func @idle_and_impossible_constraints(%a: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i >= 0, i * 2 - 4 >= 0)>(%i) {
      affine.store %i, %a[%i] : memref<8xindex>
    }
    affine.if affine_set<(i) : (i * 2 - 3 == 0)>(%i) {
      affine.store %i, %a[0] : memref<8xindex>
    }
  }
  return
}

// SIMPLE-LABEL: func.func @subscripts_are_not_composed
// SIMPLE:         %[[NEXT:.+]] = affine.apply
// SIMPLE-NEXT:    affine.store %{{.+}}[%[[NEXT]] mod 8]
func.func @subscripts_are_not_composed(%a: memref<8xindex>) {
  affine.for %i = 0 to 4 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.store %i, %a[%next mod 8] : memref<8xindex>
  }
  return
}

// SIMPLE-LABEL: func.func @quotients_are_spelled_out
// SIMPLE:         affine.if affine_set<(d0) : ((d0 + 2) floordiv 3 - 2 == 0,
// SIMPLE-SAME:      -d0 + ((d0 + 2) floordiv 3) * 3 >= 0, d0 - ((d0 + 2) floordiv 3) * 3 + 2 >= 0)>
func.func @quotients_are_spelled_out(%a: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i ceildiv 3 == 2)>(%i) {
      affine.store %i, %a[%i] : memref<8xindex>
    }
  }
  return
}
