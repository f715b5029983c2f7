// DIFFERENCE: In a graph region, mlir-opt rewrites ops that depend on their own results, and never ends on a cycle of additions; pyopt only erases the dead ones.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect | FileCheck %s
// There is no line for mlir-opt, which would hang even with `max-num-rewrites`.

// CHECK:      %[[ONE:.+]] = arith.constant 1
// CHECK-NEXT: %[[A:.+]] = arith.addi %[[B:.+]], %[[ONE]]
// CHECK-NEXT: %[[B]] = arith.addi %[[A]], %[[ONE]]
// CHECK-NEXT: %[[USER:.+]] = arith.addi %[[B]], %[[ONE]]
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast
// CHECK-NEXT: "some.use"(%[[USER]], %[[CAST]], %[[ONE]])
%one = arith.constant 1 : i32
%a = arith.addi %b, %one : i32
%b = arith.addi %a, %one : i32
%user = arith.addi %b, %one : i32
%dead = arith.muli %dead, %one : i32
%cast = tensor.cast %cast : tensor<?xf32> to tensor<?xf32>
%apart = arith.muli %one, %one : i32
"some.use"(%user, %cast, %apart) : (i32, tensor<?xf32>, i32) -> ()
