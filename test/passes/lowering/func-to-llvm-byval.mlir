// RUN: pyopt %s -convert-func-to-llvm | FileCheck %s

// CHECK-LABEL: llvm.func @values_are_loaded
// CHECK-SAME:    (%[[Z:.+]]: !llvm.ptr {llvm.byval = !llvm.struct<(f32, f32)>}, %[[N:.+]]: !llvm.ptr {llvm.byref = i64})
// CHECK-NEXT:    %[[VALUE:.+]] = llvm.load %[[Z]] : !llvm.ptr -> !llvm.struct<(f32, f32)>
// CHECK-NEXT:    llvm.load %[[N]] : !llvm.ptr -> i64
// CHECK-NEXT:    llvm.return %[[VALUE]]
func.func @values_are_loaded(%z: complex<f32> {llvm.byval = complex<f32>}, %n: index {llvm.byref = index}) -> complex<f32> {
  return %z : complex<f32>
}

// CHECK-LABEL: llvm.func @a_pointer_stays
// CHECK-SAME:    (%[[P:.+]]: !llvm.ptr {llvm.byval = i64})
// CHECK-NEXT:    llvm.return %[[P]]
func.func @a_pointer_stays(%p: !llvm.ptr {llvm.byval = index}) -> !llvm.ptr {
  return %p : !llvm.ptr
}

// CHECK: llvm.func @declared(!llvm.ptr {llvm.byval = i64})
func.func private @declared(index {llvm.byval = index})
