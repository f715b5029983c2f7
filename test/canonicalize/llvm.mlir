// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: llvm.func @a_zero_of_numbers_is_a_constant
// CHECK-NEXT:    %[[ZERO:.+]] = llvm.mlir.constant(0 : i32) : i32
// CHECK-NEXT:    llvm.return %[[ZERO]]
llvm.func @a_zero_of_numbers_is_a_constant() -> i32 {
  %zero = llvm.mlir.zero : i8
  %wide = llvm.zext %zero : i8 to i32
  llvm.return %wide : i32
}
