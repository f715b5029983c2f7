// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK: memref.global @declared : memref<2xf32>
memref.global @declared : memref<2xf32>

// CHECK: memref.global "private" @scratch : memref<2xf32> = uninitialized {alignment = 64 : i64}
memref.global "private" @scratch : memref<2xf32> = uninitialized {alignment = 64 : i64}

// CHECK: memref.global "public" constant @table : memref<2xi32, 1> = dense<[1, 2]> {note}
memref.global "public" constant @table : memref<2xi32, 1> = dense<[1, 2]> {note}

// CHECK: memref.global constant @sparse : memref<2x2xi8> = sparse<{{\[\[}}0, 1]], 3>
memref.global constant @sparse : memref<2x2xi8> = sparse<[[0, 1]], [3]>

// CHECK: memref.global constant @weights : memref<2xf32> = dense_resource<__elided__>
memref.global constant @weights : memref<2xf32> = dense_resource<__elided__>

// CHECK-LABEL: func.func @allocation(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[ALLOC:.+]] = memref.alloc(%[[N]])[%[[N]]] {alignment = 16 : i64, note} : memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca() : memref<2xf32>
// CHECK-NEXT:    %[[V0:.+]] = memref.get_global @declared : memref<2xf32> {note}
// CHECK-NEXT:    %[[V1:.+]] = memref.realloc %[[V0]](%[[N]]) {alignment = 8 : i64} : memref<2xf32> to memref<?xf32>
// CHECK-NEXT:    %[[V2:.+]] = memref.realloc %[[V1]] : memref<?xf32> to memref<4xf32>
// CHECK-NEXT:    memref.dealloc %[[V2]] {note} : memref<4xf32>
// CHECK-NEXT:    memref.alloca_scope  {
// CHECK-NEXT:    } {note}
// CHECK-NEXT:    %[[V3:.+]] = memref.alloca_scope  -> (index) {
// CHECK-NEXT:    memref.alloca_scope.return %[[N]] : index
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @allocation(%n: index) {
  %0 = memref.alloc(%n)[%n] {alignment = 16, note} : memref<?xf32, strided<[1], offset: ?>>
  %1 = memref.alloca() : memref<2xf32>
  %2 = memref.get_global @declared : memref<2xf32> {note}
  %3 = memref.realloc %2(%n) {alignment = 8} : memref<2xf32> to memref<?xf32>
  %4 = memref.realloc %3 : memref<?xf32> to memref<4xf32>
  memref.dealloc %4 {note} : memref<4xf32>
  memref.alloca_scope {
  } {note}
  %5 = memref.alloca_scope -> index {
    memref.alloca_scope.return %n : index
  }
  return
}

// CHECK-LABEL: func.func @access(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[FAR:arg[0-9]+]]: {{.+}}, %[[TAG:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[M]][%[[I]]] {alignment = 4 : i64, nontemporal = true} : memref<4xf32>
// CHECK-NEXT:    memref.store %[[V0]], %[[M]][%[[I]]] {note} : memref<4xf32>
// CHECK-NEXT:    memref.copy %[[M]], %[[FAR]] {note} : memref<4xf32> to memref<?xf32, 1>
// CHECK-NEXT:    memref.prefetch %[[M]][%[[I]]], write, locality<0>, instr : memref<4xf32>
// CHECK-NEXT:    memref.dma_start %[[M]][%[[I]]], %[[FAR]][%[[I]]], %[[I]], %[[TAG]][] : memref<4xf32>, memref<?xf32, 1>, memref<i32>
// CHECK-NEXT:    memref.dma_start %[[M]][%[[I]]], %[[FAR]][%[[I]]], %[[I]], %[[TAG]][], %[[I]], %[[I]] : memref<4xf32>, memref<?xf32, 1>, memref<i32>
// CHECK-NEXT:    memref.dma_wait %[[TAG]][], %[[I]] {note} : memref<i32>
// CHECK-NEXT:    return
func.func @access(%m: memref<4xf32>, %far: memref<?xf32, 1>, %tag: memref<i32>, %i: index) {
  %0 = memref.load %m[%i] {alignment = 4, nontemporal = true} : memref<4xf32>
  memref.store %0, %m[%i] {nontemporal = false, note} : memref<4xf32>
  memref.copy %m, %far {note} : memref<4xf32> to memref<?xf32, 1>
  memref.prefetch %m[%i], write, locality<0>, instr : memref<4xf32>
  memref.dma_start %m[%i], %far[%i], %i, %tag[] : memref<4xf32>, memref<?xf32, 1>, memref<i32>
  memref.dma_start %m[%i], %far[%i], %i, %tag[], %i, %i : memref<4xf32>, memref<?xf32, 1>, memref<i32>
  memref.dma_wait %tag[], %i {note} : memref<i32>
  return
}

// CHECK-LABEL: func.func @atomics(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = memref.atomic_rmw maximumf %[[X]], %[[M]][%[[I]]] {note} : (f32, memref<4xf32>) -> f32
// CHECK-NEXT:    %[[V1:.+]] = memref.generic_atomic_rmw %[[M]][%[[I]]] : memref<4xf32> {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: f32):
// CHECK-NEXT:    %[[V2:.+]] = arith.addf %[[ARG3]], %[[X]] : f32
// CHECK-NEXT:    memref.atomic_yield %[[V2]] : f32
// CHECK-NEXT:    } {note}
// CHECK-NEXT:    return
func.func @atomics(%m: memref<4xf32>, %x: f32, %i: index) {
  %0 = memref.atomic_rmw "maximumf" %x, %m[%i] {note} : (f32, memref<4xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    %new = arith.addf %old, %x : f32
    memref.atomic_yield %new : f32
  } {note}
  return
}

// CHECK-LABEL: func.func @casts_and_queries(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[S:arg[0-9]+]]: {{.+}}, %[[V:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<4x?xf32> to memref<*xf32>
// CHECK-NEXT:    %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[CAST]] : memref<*xf32> to memref<*xf32, 3>
// CHECK-NEXT:    %[[ASSUME_ALIGN:.+]] = memref.assume_alignment %[[M]], 32 {note} : memref<4x?xf32>
// CHECK-NEXT:    %[[V0:.+]]:2 = memref.distinct_objects %[[M]], %[[S]] {note} : memref<4x?xf32>, memref<f32>
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[CAST]], %[[I]] : memref<*xf32>
// CHECK-NEXT:    %[[V1:.+]] = memref.rank %[[CAST]] : memref<*xf32>
// CHECK-NEXT:    %[[INTPTR:.+]] = memref.extract_aligned_pointer_as_index %[[CAST]] : memref<*xf32> -> index {note}
// CHECK-NEXT:    %[[BASE_BUFFER:.+]], %[[OFFSET:.+]], %[[SIZES:.+]]:2, %[[STRIDES:.+]]:2 = memref.extract_strided_metadata %[[M]] : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:    %[[BASE_BUFFER_0:.+]], %[[OFFSET_1:.+]] = memref.extract_strided_metadata %[[S]] : memref<f32> -> memref<f32>, index
// CHECK-NEXT:    %[[BASE_BUFFER_2:.+]], %[[OFFSET_3:.+]], %[[SIZES_4:.+]], %[[STRIDES_5:.+]] = memref.extract_strided_metadata %[[V]] : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:    return
func.func @casts_and_queries(%m: memref<4x?xf32>, %s: memref<f32>, %v: memref<2xf32>, %i: index) {
  %0 = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  %1 = memref.memory_space_cast %0 : memref<*xf32> to memref<*xf32, 3>
  %2 = memref.assume_alignment %m, 32 {note} : memref<4x?xf32>
  %3:2 = memref.distinct_objects %m, %s {note} : memref<4x?xf32>, memref<f32>
  %4 = memref.dim %0, %i : memref<*xf32>
  %5 = memref.rank %0 : memref<*xf32>
  %6 = memref.extract_aligned_pointer_as_index %0 : memref<*xf32> -> index {note}
  %7:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %8:2 = memref.extract_strided_metadata %s : memref<f32> -> memref<f32>, index
  %9:4 = memref.extract_strided_metadata %v : memref<2xf32> -> memref<f32>, index, index, index
  return
}

// CHECK-LABEL: func.func @views(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[BYTES:arg[0-9]+]]: {{.+}}, %[[SHAPE:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][%[[I]], 1] [1, 2] [1, 2] {note} : memref<4x6xf32> to memref<2xf32, strided<[2], offset: ?>>
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [%[[I]]], sizes: [%[[I]], 2], strides: [2, 1] {note} : memref<4x6xf32> to memref<?x2xf32, strided<[2, 1], offset: ?>>
// CHECK-NEXT:    %[[TRANSPOSE:.+]] = memref.transpose %[[M]] (d0, d1) -> (d1, d0) {note} : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
// CHECK-NEXT:    %[[VIEW:.+]] = memref.view %[[BYTES]][%[[I]]][%[[I]]] {note} : memref<?xi8> to memref<?x2xf32>
// CHECK-NEXT:    %[[RESHAPE:.+]] = memref.reshape %[[M]](%[[SHAPE]]) : (memref<4x6xf32>, memref<1xindex>) -> memref<24xf32>
// CHECK-NEXT:    %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[SUBVIEW]] {{\[\[}}0, 1]] output_shape [1, 2] : memref<2xf32, strided<[2], offset: ?>> into memref<1x2xf32, strided<[4, 2], offset: ?>>
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[REINTERPRET_CAST]] {{\[\[}}0, 1]] : memref<?x2xf32, strided<[2, 1], offset: ?>> into memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    return
func.func @views(%m: memref<4x6xf32>, %bytes: memref<?xi8>, %shape: memref<1xindex>, %i: index) {
  %0 = memref.subview %m[%i, 1][1, 2][1, 2] {note} : memref<4x6xf32> to memref<2xf32, strided<[2], offset: ?>>
  %1 = memref.reinterpret_cast %m to offset: [%i], sizes: [%i, 2], strides: [2, 1] {note} : memref<4x6xf32> to memref<?x2xf32, strided<[2, 1], offset: ?>>
  %2 = memref.transpose %m (i, j) -> (j, i) {note} : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  %3 = memref.view %bytes[%i][%i] {note} : memref<?xi8> to memref<?x2xf32>
  %4 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<1xindex>) -> memref<24xf32>
  %5 = memref.expand_shape %0 [[0, 1]] output_shape [1, 2] : memref<2xf32, strided<[2], offset: ?>> into memref<1x2xf32, strided<[4, 2], offset: ?>>
  %6 = memref.collapse_shape %1 [[0, 1]] : memref<?x2xf32, strided<[2, 1], offset: ?>> into memref<?xf32, strided<[1], offset: ?>>
  return
}
