// RUN: pyopt %s -expand-strided-metadata -lower-affine -convert-to-llvm --verify-semantics 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=SAME < %t
// RUN: pyopt %s -finalize-memref-to-llvm="use-aligned-alloc use-generic-functions" | FileCheck %s --check-prefix=GENERIC

// SAME-NOT: not checked
// SAME:     the same{{$}}

// CHECK: llvm.mlir.global private constant @table(dense<{{.+}}> : tensor<2x3xi32>) {{.+}} : !llvm.array<2 x array<3 x i32>>
memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

// CHECK-LABEL: llvm.func @aligned_by_hand
// CHECK:         %[[ALLOCATED:.+]] = llvm.call @malloc
// CHECK:         llvm.ptrtoint %[[ALLOCATED]]
// CHECK:         llvm.urem
// CHECK:         "llvm.intr.memcpy"
// CHECK:         llvm.getelementptr inbounds|nuw
// CHECK:         llvm.call @free
// GENERIC:       llvm.call @_mlir_memref_to_llvm_aligned_alloc
// GENERIC:       llvm.call @_mlir_memref_to_llvm_free
func.func @aligned_by_hand(%i: index) -> i32 {
  %one = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %copy = memref.alloc() {alignment = 64} : memref<2x3xi32>
  memref.copy %table, %copy : memref<2x3xi32> to memref<2x3xi32>
  %x = memref.load %copy[%one, %i] : memref<2x3xi32>
  memref.dealloc %copy : memref<2x3xi32>
  return %x : i32
}

// CHECK-LABEL: llvm.func @strided_copy_calls_the_library
// CHECK:         llvm.intr.stacksave
// CHECK:         llvm.call @memrefCopy
// CHECK:         llvm.intr.stackrestore
func.func @strided_copy_calls_the_library(%i: index) -> i32 {
  %table = memref.get_global @table : memref<2x3xi32>
  %column = memref.subview %table[0, 2] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 2>>
  %copy = memref.alloca() : memref<2xi32>
  memref.copy %column, %copy : memref<2xi32, strided<[3], offset: 2>> to memref<2xi32>
  %x = memref.load %copy[%i] : memref<2xi32>
  return %x : i32
}

// CHECK-LABEL: llvm.func @views_and_ranks
// CHECK-NOT:     memref
// CHECK:         llvm.return
func.func @views_and_ranks(%dim: index) -> (index, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %any = memref.cast %turned : memref<3x2xi32, strided<[1, 3]>> to memref<*xi32>
  %size = memref.dim %any, %dim : memref<*xi32>
  %x = memref.load %turned[%zero, %one] : memref<3x2xi32, strided<[1, 3]>>
  return %size, %x : index, i32
}

// CHECK-LABEL: llvm.func @buffers_cross_the_call
// CHECK:         llvm.store
func.func @buffers_cross_the_call(%m: memref<?x3xf32, strided<[?, 1], offset: ?>>, %i: index, %x: f32)
    -> (memref<3xf32, strided<[1], offset: ?>>, f32) {
  %old = memref.load %m[%i, %i] : memref<?x3xf32, strided<[?, 1], offset: ?>>
  memref.store %x, %m[%i, %i] : memref<?x3xf32, strided<[?, 1], offset: ?>>
  %row = memref.subview %m[%i, 0] [1, 3] [1, 1]
    : memref<?x3xf32, strided<[?, 1], offset: ?>> to memref<3xf32, strided<[1], offset: ?>>
  return %row, %old : memref<3xf32, strided<[1], offset: ?>>, f32
}

// CHECK-LABEL: llvm.func @atomic_updates
// CHECK:         llvm.atomicrmw max
// CHECK:         llvm.cmpxchg
func.func @atomic_updates(%x: i32, %y: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  %0 = memref.atomic_rmw maxs %y, %cell[] : (i32, memref<i32>) -> i32
  %1 = memref.generic_atomic_rmw %cell[] : memref<i32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %y : i32
    memref.atomic_yield %new : i32
  }
  %result = memref.load %cell[] : memref<i32>
  return %result : i32
}
