// RUN: pyopt %s -affine-loop-fusion --verify-semantics --explain 2>%t | FileCheck %s --check-prefixes=CHECK,GREEDY
// RUN: FileCheck %s --check-prefix=WHY <%t
// RUN: pyopt %s -affine-loop-fusion="mode=producer maximal" --verify-semantics | FileCheck %s --check-prefixes=CHECK,DEEP
// RUN: pyopt %s -affine-loop-fusion=mode=sibling | FileCheck %s --check-prefixes=CHECK,SIBLING
// RUN: pyopt %s -affine-loop-fusion="compute-tolerance=2 fast-mem-space=3 local-buf-threshold=1" | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @buffer_shrinks_to_one_element
// GREEDY-NEXT:   %[[T:.+]] = memref.alloc() : memref<1x1xi32>
// GREEDY-NEXT:   affine.for %[[I:.+]] = 0 to 3 {
// GREEDY-NEXT:     affine.for %[[J:.+]] = 0 to 2 {
// GREEDY-NEXT:       affine.load %arg0[%[[J]], %[[I]]]
// GREEDY-NEXT:       affine.store %{{.+}}, %[[T]][0, 0]
// GREEDY-NEXT:       affine.load %[[T]][0, 0]
// SIBLING-NEXT:  memref.alloc() : memref<2x3xi32>
// FAST-NEXT:     memref.alloc() : memref<1x1xi32, 3>
func.func @buffer_shrinks_to_one_element(%a: memref<2x3xi32>, %b: memref<3x2xi32>) {
  %t = memref.alloc() : memref<2x3xi32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[%i, %j] : memref<2x3xi32>
      affine.store %x, %t[%i, %j] : memref<2x3xi32>
    }
  }
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 2 {
      %x = affine.load %t[%j, %i] : memref<2x3xi32>
      affine.store %x, %b[%i, %j] : memref<3x2xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @stencil_would_repeat_work
// GREEDY-NEXT:   memref.alloc() : memref<8xi32>
// DEEP-NEXT:     memref.alloc() : memref<3xi32>
// FAST-NEXT:     memref.alloc() : memref<3xi32, 3>
// WHY:         declined fuse_producer {{.*}} it would add more than 30% to the work
func.func @stencil_would_repeat_work(%a: memref<8xi32>, %b: memref<6xi32>) {
  %t = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %t[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 6 {
    %x = affine.load %t[%i] : memref<8xi32>
    %y = affine.load %t[%i + 2] : memref<8xi32>
    %z = arith.subi %x, %y : i32
    affine.store %z, %b[%i] : memref<6xi32>
  }
  return
}

// CHECK-LABEL: func.func @through_a_reshape
// GREEDY-NEXT:   memref.alloc() : memref<1x1xi32>
// DIFFERS: loops/private_buffer_origin
func.func @through_a_reshape(%a: memref<6xi32>, %b: memref<2x3xi32>) {
  %t = memref.alloc() : memref<2x3xi32>
  affine.for %k = 0 to 6 {
    %x = affine.load %a[%k] : memref<6xi32>
    affine.store %x, %t[%k floordiv 3, %k mod 3] : memref<2x3xi32>
  }
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %t[%i, %j] : memref<2x3xi32>
      affine.store %x, %b[%i, %j] : memref<2x3xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @siblings_share_a_loop
// SIBLING:       affine.for
// SIBLING-NOT:   affine.for
// DEEP-COUNT-2:  affine.for
func.func @siblings_share_a_loop(%a: memref<4xi32>, %b: memref<4xi32>, %c: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<4xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<4xi32>
    affine.store %x, %c[3 - %i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @op_between_needs_one_and_feeds_the_other
// CHECK-COUNT-2: affine.for
// WHY:         declined fuse_producer {{.*}} ops between the nests need the first, and are needed by the second
func.func @op_between_needs_one_and_feeds_the_other(%v: i32, %a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.store %v, %a[%i] : memref<4xi32>
  }
  %last = affine.load %a[3] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<4xi32>
    %y = arith.subi %x, %last : i32
    affine.store %y, %b[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL:   func.func @producer_with_a_longer_step
// CHECK-COUNT-2:   affine.for %{{.+}} = 0 to 8 step 2
func.func @producer_with_a_longer_step(%a: memref<8xindex>, %b: memref<8xindex>) {
  affine.for %i = 0 to 8 step 2 {
    affine.store %i, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 step 2 {
    %x = affine.load %a[%i] : memref<8xindex>
    affine.store %x, %b[%i] : memref<8xindex>
  }
  return
}

// Neither half covers a row, so the producer goes no deeper than the loop over the rows.
// CHECK-LABEL: func.func @row_is_stored_in_two_halves
// GREEDY-NEXT:   affine.for %{{.+}} = 0 to 3
// GREEDY-NEXT:     affine.for %{{.+}} = 0 to 2
// GREEDY-NOT:    affine.for %{{.+}} = 0 to 3
// GREEDY:        return
func.func @row_is_stored_in_two_halves(%a: memref<3x4xindex>, %b: memref<3x4xindex>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 2 {
      affine.store %i, %a[%i, %j] : memref<3x4xindex>
    }
    affine.for %j = 2 to 4 {
      affine.store %j, %a[%i, %j] : memref<3x4xindex>
    }
  }
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %x = affine.load %a[%i, %j] : memref<3x4xindex>
      affine.store %x, %b[%i, %j] : memref<3x4xindex>
    }
  }
  return
}

// GREEDY-LABEL: func.func @a_scratch_element_does_not_stop_a_transposition
// GREEDY-COUNT-2: memref.alloc() : memref<1x1xi32>
// GREEDY-COUNT-2: affine.for
// GREEDY-NOT:     affine.for
// GREEDY:         return
func.func @a_scratch_element_does_not_stop_a_transposition(%a: memref<4x4xi32>, %sums: memref<4xi32>) {
  %copy = memref.alloc() : memref<4x4xi32>
  %squares = memref.alloc() : memref<4x4xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %a[%i, %j] : memref<4x4xi32>
      affine.store %x, %copy[%i, %j] : memref<4x4xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %copy[%i, %j] : memref<4x4xi32>
      %square = arith.muli %x, %x : i32
      affine.store %square, %squares[%i, %j] : memref<4x4xi32>
    }
  }
  affine.for %j = 0 to 4 {
    affine.for %i = 0 to 4 {
      %x = affine.load %squares[%i, %j] : memref<4x4xi32>
      %old = affine.load %sums[%j] : memref<4xi32>
      %new = arith.addi %old, %x : i32
      affine.store %new, %sums[%j] : memref<4xi32>
    }
  }
  return
}

// GREEDY-LABEL: func.func @a_kept_producer_is_fused_once
// GREEDY-COUNT-2: affine.store %arg1
// GREEDY-NOT:     affine.store %arg1
// GREEDY:         return
func.func @a_kept_producer_is_fused_once(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 6 {
    %old = affine.load %a[%i] : memref<8xi32>
    %a2 = arith.muli %old, %old : i32
    %a4 = arith.muli %a2, %a2 : i32
    affine.store %a4, %a[%i] : memref<8xi32>
  }
  return
}

// DEEP-LABEL: func.func @an_origin_of_zero_leaves_no_applies
// DEEP:         memref.alloc() : memref<1xi32>
// DEEP-NOT:     affine.apply
// DEEP:         return
func.func @an_origin_of_zero_leaves_no_applies(%a: memref<8xi32>, %x: i32) {
  %t = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %t[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %t[0] : memref<8xi32>
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}
