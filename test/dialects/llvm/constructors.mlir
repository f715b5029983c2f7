// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt-translate --mlir-to-llvmir %s -o %t.ll && FileCheck %s --check-prefix=IR < %t.ll
// RUN: %if llc-22 %{ llc-22 %t.ll -o /dev/null %}
// RUN: not pyopt-run %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not pyopt-run %s --native 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK:   llvm.mlir.global_ctors ctors = [@set], priorities = [7 : i32], data = [@state]
// CHECK:   llvm.mlir.global_dtors dtors = [@set], priorities = [0 : i32], data = [#llvm.zero]
// IR:      @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }]
// IR-SAME:   { i32 7, ptr @set, ptr @state }, { i32, ptr, ptr } { i32 9, ptr @set, ptr null }]
// IR:      @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }]
// REFUSED: error: {{.+}} global constructors or destructors
llvm.mlir.global_ctors ctors = [@set], priorities = [7 : i32], data = [@state]
llvm.mlir.global_ctors ctors = [@set], priorities = [9 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@set], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global internal @state(0 : i32) : i32

llvm.func @set() {
  %state = llvm.mlir.addressof @state : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.store %one, %state : i32, !llvm.ptr
  llvm.return
}

llvm.func @main() -> i32 {
  %state = llvm.mlir.addressof @state : !llvm.ptr
  %0 = llvm.load %state : !llvm.ptr -> i32
  llvm.return %0 : i32
}
