// RUN: pyopt %s -reconcile-unrealized-casts | FileCheck %s

// CHECK-LABEL: func.func @chain_returns_to_its_start
// CHECK-SAME:    (%[[X:.+]]: i64)
// CHECK-NEXT:    return %[[X]]
func.func @chain_returns_to_its_start(%x: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i32, i32 to index
  %2 = builtin.unrealized_conversion_cast %1 : index to i64
  return %2 : i64
}

// CHECK-LABEL: func.func @needed_cast_stays
// CHECK-SAME:    (%[[X:.+]]: i64)
// CHECK-NEXT:    %[[INDEX:.+]] = builtin.unrealized_conversion_cast %[[X]] : i64 to index
// CHECK-NEXT:    return %[[INDEX]], %[[X]]
func.func @needed_cast_stays(%x: i64) -> (index, i64) {
  %0 = builtin.unrealized_conversion_cast %x : i64 to index
  %1 = builtin.unrealized_conversion_cast %0 : index to i64
  return %0, %1 : index, i64
}

// CHECK-LABEL: module @unused_cycle
// CHECK-NEXT:  }
module @unused_cycle {
  %0 = builtin.unrealized_conversion_cast %1 : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to i32
}
