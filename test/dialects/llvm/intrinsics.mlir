// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt-translate --mlir-to-llvmir %s -o %t.ll && FileCheck %s --check-prefix=IR < %t.ll
// RUN: %if llc-22 %{ llc-22 %t.ll -stop-after=verify -o /dev/null %}
// RUN: pyopt-run %s --entry=fractions | FileCheck %s --check-prefix=FRACTIONS
// RUN: pyopt-run %s --entry=columns | FileCheck %s --check-prefix=COLUMNS
// RUN: not pyopt-run %s --entry=columns --native 2>&1 | FileCheck %s --check-prefix=NATIVE

// CHECK-LABEL: llvm.func @variadic
// CHECK-SAME:    (%[[LIST:.+]]: !llvm.ptr, %[[COPY:.+]]: !llvm.ptr, ...)
// CHECK-NEXT:    llvm.intr.vastart %[[LIST]] : !llvm.ptr
// CHECK-NEXT:    llvm.intr.vacopy %[[LIST]] to %[[COPY]] : !llvm.ptr, !llvm.ptr
// CHECK-NEXT:    llvm.va_arg %[[COPY]] : (!llvm.ptr) -> i32
// IR:            call void @llvm.va_start.p0(ptr %0)
// IR-NEXT:       call void @llvm.va_copy.p0(ptr %1, ptr %0)
// IR-NEXT:       va_arg ptr %1, i32
// IR-NEXT:       call void @llvm.va_end.p0(ptr %0)
llvm.func @variadic(%list: !llvm.ptr, %copy: !llvm.ptr, ...) -> i32 {
  llvm.intr.vastart %list : !llvm.ptr
  llvm.intr.vacopy %list to %copy : !llvm.ptr, !llvm.ptr
  %0 = llvm.va_arg %copy : (!llvm.ptr) -> i32
  llvm.intr.vaend %list : !llvm.ptr
  llvm.return %0 : i32
}

// FRACTIONS: = -4.75
llvm.func @fractions() -> f32 {
  %x = llvm.mlir.constant(-12.0 : f32) : f32
  %parts = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
  %fraction = llvm.extractvalue %parts[0] : !llvm.struct<(f32, i32)>
  %exponent = llvm.extractvalue %parts[1] : !llvm.struct<(f32, i32)>
  %four = llvm.sitofp %exponent : i32 to f32
  %0 = llvm.fsub %fraction, %four : f32
  llvm.return %0 : f32
}

llvm.mlir.global internal thread_local @bytes(dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>) {alignment = 8} : !llvm.array<6 x i8>

// 1 2 3 4 5 6 becomes 9 2 3 4 9 2, and then 9 2 3 4 4 9, of which two columns are read.
// COLUMNS: [9 2 4 4]
// NATIVE:  error: native code has no matrix intrinsics
llvm.func @columns() -> vector<4xi8> {
  %global = llvm.mlir.addressof @bytes : !llvm.ptr
  %own = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
  %fifth = llvm.getelementptr %own[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %mask = llvm.mlir.constant(-8 : i64) : i64
  %first = llvm.intr.ptrmask %fifth, %mask : (!llvm.ptr, i64) -> !llvm.ptr
  %nine = llvm.mlir.constant(9 : i8) : i8
  "llvm.intr.memset.inline"(%first, %nine) <{isVolatile = false, len = 1 : i64}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memcpy.inline"(%fifth, %first) <{isVolatile = false, len = 2 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  %three = llvm.mlir.constant(3 : i64) : i64
  %pair = llvm.mlir.constant(dense<[4, 9]> : vector<2xi8>) : vector<2xi8>
  llvm.intr.matrix.column.major.store %pair, %fifth, <stride=%three>
      {isVolatile = false, rows = 2 : i32, columns = 1 : i32} : vector<2xi8> to !llvm.ptr stride i64
  %0 = llvm.intr.matrix.column.major.load %first, <stride=%three>
      {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xi8> from !llvm.ptr stride i64
  llvm.return %0 : vector<4xi8>
}
