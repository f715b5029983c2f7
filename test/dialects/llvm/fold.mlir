// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: llvm.func @extraction_finds_the_insertion
// CHECK-SAME:    (%[[X:.+]]: i32, %{{.+}}: i32)
// CHECK-NEXT:    llvm.return %[[X]]
llvm.func @extraction_finds_the_insertion(%x: i32, %y: i32) -> i32 {
  %0 = llvm.mlir.poison : !llvm.struct<(i32, array<2 x i32>)>
  %1 = llvm.insertvalue %x, %0[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %2 = llvm.insertvalue %y, %1[0] : !llvm.struct<(i32, array<2 x i32>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(i32, array<2 x i32>)>
  %4 = llvm.extractvalue %3[0] : !llvm.array<2 x i32>
  llvm.return %4 : i32
}

// CHECK-LABEL: llvm.func @constant_indices_join_the_op
// CHECK-SAME:    (%[[P:.+]]: !llvm.ptr)
// CHECK-NEXT:    llvm.getelementptr %[[P]][2] :
llvm.func @constant_indices_join_the_op(%p: !llvm.ptr) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0) : i64
  %two = llvm.mlir.constant(2) : i64
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %next = llvm.getelementptr %same[%two] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.return %next : !llvm.ptr
}

// CHECK-LABEL: llvm.func @constants_and_round_trips
// CHECK-SAME:    (%[[X:.+]]: f32)
// CHECK-NEXT:    %[[BITS:.+]] = llvm.mlir.constant(27 : i8)
// CHECK-NOT:     llvm.bitcast
// CHECK:         llvm.fmul %[[X]]
llvm.func @constants_and_round_trips(%x: f32) -> f32 {
  %three = llvm.mlir.constant(3 : i8) : i8
  %shifted = llvm.shl %three, %three : i8
  %bits = llvm.or %shifted, %three : i8
  %integer = llvm.bitcast %x : f32 to i32
  %same = llvm.bitcast %integer : i32 to f32
  %scale = llvm.sitofp %bits : i8 to f32
  %product = llvm.fmul %same, %scale : f32
  llvm.return %product : f32
}

// CHECK-LABEL: llvm.func @a_zero_of_numbers_is_a_constant
// CHECK-NEXT:    %[[ZERO:.+]] = llvm.mlir.constant(0 : i32) : i32
// CHECK-NEXT:    llvm.return %[[ZERO]]
llvm.func @a_zero_of_numbers_is_a_constant() -> i32 {
  %zero = llvm.mlir.zero : i8
  %wide = llvm.zext %zero : i8 to i32
  llvm.return %wide : i32
}
