// RUN: pyopt-run %s --entry=integers | FileCheck %s
// RUN: pyopt-run %s --entry=predicated | FileCheck %s --check-prefix=PREDICATED
// RUN: not pyopt-run %s --entry=beyond_the_end 2>&1 | FileCheck %s --check-prefix=END
// RUN: not pyopt-run %s --entry=after_free 2>&1 | FileCheck %s --check-prefix=FREED

// CHECK:      i8 = 127
// CHECK-NEXT: i8 = 0
// CHECK-NEXT: i1 = {{[tT]rue|1}}
// CHECK-NEXT: i8 = 38
// CHECK-NEXT: i8 = 35
// CHECK-NEXT: i8 = -1
func.func @integers() -> (i8, i8, i1, i8, i8, i8) {
  %a = llvm.mlir.constant(100 : i8) : i8
  %b = llvm.mlir.constant(120 : i8) : i8
  %three = llvm.mlir.constant(3 : i8) : i8
  %0 = llvm.intr.sadd.sat(%a, %b) : (i8, i8) -> i8
  %1 = llvm.intr.usub.sat(%a, %b) : (i8, i8) -> i8
  %pair = "llvm.intr.umul.with.overflow"(%a, %three) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %2 = llvm.extractvalue %pair[1] : !llvm.struct<(i8, i1)>
  %3 = llvm.intr.bitreverse(%a) : (i8) -> i8
  %4 = llvm.intr.fshl(%a, %b, %three) : (i8, i8, i8) -> i8
  %5 = llvm.intr.scmp(%a, %b) : (i8, i8) -> i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i1, i8, i8, i8
}

// The lanes that are off, or beyond the length, divide by zero.
// PREDICATED:      [ 3  8  3 10]
// PREDICATED-NEXT: i32 = 9
func.func @predicated() -> (vector<4xi8>, i32) {
  %a = llvm.mlir.constant(dense<[7, 8, 9, 10]> : vector<4xi32>) : vector<4xi32>
  %b = llvm.mlir.constant(dense<[2, 0, 3, 0]> : vector<4xi32>) : vector<4xi32>
  %mask = llvm.mlir.constant(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
  %three = llvm.mlir.constant(3 : i32) : i32
  %q = "llvm.intr.vp.sdiv"(%a, %b, %mask, %three) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %0 = "llvm.intr.vp.merge"(%mask, %q, %a, %three) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
  %1 = "llvm.intr.vp.reduce.add"(%three, %q, %mask, %three) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %all = llvm.mlir.constant(dense<true> : vector<4xi1>) : vector<4xi1>
  %four = llvm.mlir.constant(4 : i32) : i32
  %narrow = "llvm.intr.vp.trunc"(%0, %all, %four) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi8>
  return %narrow, %1 : vector<4xi8>, i32
}

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

llvm.func @beyond_the_end() {
  %two = llvm.mlir.constant(2) : i64
  %p = llvm.alloca %two x i64 : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[2] : (!llvm.ptr) -> !llvm.ptr, i64
  // END: error: 'llvm.store' op reaches 8 bytes at 16 in an allocation of 16
  llvm.store %two, %q : i64, !llvm.ptr
  llvm.return
}

llvm.func @after_free() {
  %size = llvm.mlir.constant(8) : i64
  %p = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  // FREED: error: 'llvm.store' op uses memory that has been freed
  llvm.store %size, %p : i64, !llvm.ptr
  llvm.return
}

// RUN: not pyopt-run %s --entry=half_lowered 2>&1 | FileCheck %s --check-prefix=HALF
func.func @half_lowered() -> vector<1x2xf32> {
  %rows = llvm.mlir.zero : !llvm.array<1 x vector<2xf32>>
  // HALF: error: {{.*}}cannot return lowered values from a function that is not lowered
  llvm.return %rows : !llvm.array<1 x vector<2xf32>>
}

// RUN: not pyopt-run %s --entry=no_pair 2>&1 | FileCheck %s --check-prefix=PAIR
llvm.func @no_pair() {
  %x = llvm.mlir.constant(1 : i32) : i32
  // PAIR: error: 'llvm.intr.sadd.with.overflow' op must give a struct of two members
  %0 = "llvm.intr.sadd.with.overflow"(%x, %x) : (i32, i32) -> i32
  llvm.return
}
