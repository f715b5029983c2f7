// RUN: pyopt %s --split-input-file --allow-unregistered-dialect --syntax=22 | FileCheck %s

// CHECK-LABEL: func.func @names_of_13
// CHECK-SAME:    (%[[N:.+]]: index)
// CHECK-NEXT:    %[[EMPTY:.+]] = tensor.empty(%[[N]]) : tensor<?xf32>
// CHECK-NEXT:    tensor.extract_slice %[[EMPTY]][0] [%[[N]]] [1]
// CHECK-NEXT:    affine.for %{{.*}} = 0 to %[[N]] {
"module"() ( {
  "func"() ( {
  ^bb0(%n: index):
    %t = "linalg.init_tensor"(%n) {static_sizes = [-1]} : (index) -> tensor<?xf32>
    %s = "tensor.extract_slice"(%t, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>,
      static_offsets = [0], static_sizes = [-1], static_strides = [1]} : (tensor<?xf32>, index) -> tensor<?xf32>
    "affine.for"(%n) ( {
    ^bb0(%i: index):
      "affine.yield"() : () -> ()
    }) {lower_bound = affine_map<() -> (0)>, step = 1 : index, upper_bound = affine_map<()[n] -> (n)>} : (index) -> ()
    "std.return"() : () -> ()
  }) {sym_name = "names_of_13", type = (index) -> ()} : () -> ()
}) : () -> ()

// -----

// These would pass for ops of an unknown dialect.
// CHECK:      arith.constant 1 : i8
// CHECK-NEXT: arith.addi
%one = "std.constant"() {value = 1 : i8} : () -> i8
%two = "std.addi"(%one, %one) : (i8, i8) -> i8

// -----

// CHECK-LABEL: func.func @kinds_had_other_numbers
// CHECK-NEXT:    memref.atomic_rmw assign
"func.func"() ({
^bb0(%m: memref<i32>, %n: i32):
  %old = "memref.atomic_rmw"(%n, %m) {kind = 2 : i64} : (i32, memref<i32>) -> i32
  "func.return"() : () -> ()
}) {sym_name = "kinds_had_other_numbers", function_type = (memref<i32>, i32) -> ()} : () -> ()

// -----

// CHECK-LABEL: func.func @kinds_of_today
// CHECK-NEXT:    memref.atomic_rmw andi
func.func @kinds_of_today(%m: memref<i32>, %n: i32) {
  %old = "memref.atomic_rmw"(%n, %m) {kind = 2 : i64} : (i32, memref<i32>) -> i32
  return
}
