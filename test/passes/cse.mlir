// RUN: pyopt %s --cse --allow-unregistered-dialect --verify-semantics | FileCheck %s

// CHECK-LABEL: @commuted_operands
// CHECK-NEXT:    %[[SUM:.+]] = arith.addi
// CHECK-NEXT:    %[[AB:.+]] = arith.subi
// CHECK-NEXT:    %[[BA:.+]] = arith.subi
// CHECK-NEXT:    return %[[SUM]], %[[SUM]], %[[AB]], %[[BA]]
func.func @commuted_operands(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @flags_and_attributes_differ
// CHECK-COUNT-3: arith.addi
func.func @flags_and_attributes_differ(%a: i32) -> (i32, i32, i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a overflow<nsw> : i32
  %2 = arith.addi %a, %a {tag} : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @signed_zeros_differ
// CHECK-NEXT:    arith.constant 0.0
// CHECK-NEXT:    arith.constant -0.0
func.func @signed_zeros_differ() -> (f32, f32) {
  %0 = arith.constant 0.0 : f32
  %1 = arith.constant -0.0 : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @loads_merge_until_a_write
// CHECK-NEXT:    %[[BEFORE:.+]] = memref.load
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    %[[AFTER:.+]] = memref.load
// CHECK-NEXT:    "x.unknown"
// CHECK-NEXT:    %[[LAST:.+]] = memref.load
// CHECK-NEXT:    return %[[BEFORE]], %[[BEFORE]], %[[AFTER]], %[[AFTER]], %[[LAST]]
func.func @loads_merge_until_a_write(%m: memref<f32>, %x: f32) -> (f32, f32, f32, f32, f32) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %2 = memref.load %m[] : memref<f32>
  %3 = memref.load %m[] : memref<f32>
  "x.unknown"() : () -> ()
  %4 = memref.load %m[] : memref<f32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @allocations_stay_apart
// CHECK-COUNT-2: memref.alloc
func.func @allocations_stay_apart() -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  return %0, %1 : memref<f32>, memref<f32>
}

// CHECK-LABEL: @only_dominating_ops_are_reused
// CHECK-NEXT:    %[[SUM:.+]] = arith.addi
// CHECK:       ^bb1:
// CHECK-NEXT:    arith.muli %[[SUM]], %[[SUM]]
// CHECK:       ^bb2:
// CHECK-NEXT:    arith.muli %[[SUM]], %[[SUM]]
func.func @only_dominating_ops_are_reused(%c: i1, %a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %1, %0 : i32
  return %2 : i32
^right:
  %3 = arith.muli %0, %0 : i32
  return %3 : i32
}

// CHECK-LABEL: @equal_regions
// CHECK:         %[[A:.+]] = scf.if
// CHECK:         %[[B:.+]] = scf.if
// CHECK-NOT:     scf.if
// CHECK:         return %[[A]], %[[A]], %[[B]]
func.func @equal_regions(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 {
    %p = arith.muli %a, %b : i32
    scf.yield %p : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %p = arith.muli %a, %b : i32
    scf.yield %p : i32
  } else {
    scf.yield %a : i32
  }
  %2 = scf.if %c -> i32 {
    %p = arith.muli %a, %b : i32
    scf.yield %p : i32
  } else {
    scf.yield %b : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// An unknown op may be isolated from above.
// CHECK-LABEL: @nothing_enters_an_unknown_region
// CHECK-COUNT-2: arith.constant 1
func.func @nothing_enters_an_unknown_region() -> i32 {
  %0 = arith.constant 1 : i32
  "x.region"() ({
    %1 = arith.constant 1 : i32
    "x.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// CHECK-LABEL: @counters_of_nested_structured_ops
// CHECK:         %[[OUTER:.+]] = linalg.index 0
// CHECK:           %[[INNER:.+]] = linalg.index 0
// CHECK-NEXT:      arith.addi %[[OUTER]], %[[INNER]]
// DIFFERS: linalg/nested_index
func.func @counters_of_nested_structured_ops(%x: tensor<3xindex>, %y: tensor<4xindex>, %at: index) -> tensor<3xindex> {
  %r = linalg.map outs(%x : tensor<3xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %row = linalg.map outs(%y : tensor<4xindex>) (%older: index) {
      %j = linalg.index 0 : index
      %sum = arith.addi %i, %j : index
      linalg.yield %sum : index
    }
    %element = tensor.extract %row[%at] : tensor<4xindex>
    linalg.yield %element : index
  }
  return %r : tensor<3xindex>
}
