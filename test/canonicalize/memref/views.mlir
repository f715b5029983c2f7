// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @casts_merge(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<4xf32> to memref<*xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = memref.cast %[[U]] : memref<*xf32> to memref<?xf32>
// CHECK-NEXT:    %[[CAST_1:.+]] = memref.cast %[[CAST_0]] : memref<?xf32> to memref<4xf32>
// CHECK-NEXT:    return %[[M]], %[[CAST]], %[[CAST_1]] : memref<4xf32>, memref<*xf32>, memref<4xf32>
func.func @casts_merge(%m: memref<4xf32>, %u: memref<*xf32>) -> (memref<4xf32>, memref<*xf32>, memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<4xf32>
  %2 = memref.cast %0 : memref<?xf32> to memref<*xf32>
  %3 = memref.cast %u : memref<*xf32> to memref<?xf32>
  %4 = memref.cast %3 : memref<?xf32> to memref<4xf32>
  return %1, %2, %4 : memref<4xf32>, memref<*xf32>, memref<4xf32>
}

// CHECK-LABEL: func.func @space_casts_merge(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[M]] : memref<4xf32> to memref<4xf32, 2>
// CHECK-NEXT:    return %[[MEMSPACECAST]], %[[M]] : memref<4xf32, 2>, memref<4xf32>
func.func @space_casts_merge(%m: memref<4xf32>) -> (memref<4xf32, 2>, memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %1 = memref.memory_space_cast %0 : memref<4xf32, 1> to memref<4xf32, 2>
  %2 = memref.memory_space_cast %0 : memref<4xf32, 1> to memref<4xf32>
  return %1, %2 : memref<4xf32, 2>, memref<4xf32>
}

// CHECK-LABEL: func.func @repeated_assumption(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[ASSUME_ALIGN:.+]] = memref.assume_alignment %[[M]], 16 : memref<4xf32>
// CHECK-NEXT:    %[[ASSUME_ALIGN_0:.+]] = memref.assume_alignment %[[ASSUME_ALIGN]], 8 : memref<4xf32>
// CHECK-NEXT:    return %[[ASSUME_ALIGN]], %[[ASSUME_ALIGN_0]] : memref<4xf32>, memref<4xf32>
func.func @repeated_assumption(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %0 = memref.assume_alignment %m, 16 : memref<4xf32>
  %1 = memref.assume_alignment %0, 16 : memref<4xf32>
  %2 = memref.assume_alignment %0, 8 : memref<4xf32>
  return %1, %2 : memref<4xf32>, memref<4xf32>
}

// CHECK-LABEL: func.func @dim_of_sized_ops(
// CHECK-SAME:    %[[BYTES:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[BYTES]] to offset: [0], sizes: [1, %[[M]], %[[N]]], strides: [%[[N]], %[[N]], 1] : memref<?xi8> to memref<1x?x?xi8, strided<[?, ?, 1]>>
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[REINTERPRET_CAST]], %[[C2]] : memref<1x?x?xi8, strided<[?, ?, 1]>>
// CHECK-NEXT:    return %[[N]], %[[M]], %[[DIM]], %[[C1]] : index, index, index, index
func.func @dim_of_sized_ops(%bytes: memref<?xi8>, %m: index, %n: index) -> (index, index, index, index) {
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc(%m, %n) : memref<?x3x?xf32>
  %view = memref.view %bytes[%m][%n, %m] : memref<?xi8> to memref<?x3x?xf32>
  %again = memref.reinterpret_cast %bytes to offset: [0], sizes: [1, %m, %n], strides: [%n, %n, 1] : memref<?xi8> to memref<1x?x?xi8, strided<[?, ?, 1]>>
  %0 = memref.dim %alloc, %c2 : memref<?x3x?xf32>
  %1 = memref.dim %view, %c2 : memref<?x3x?xf32>
  %2 = memref.dim %again, %c2 : memref<1x?x?xi8, strided<[?, ?, 1]>>
  %3 = memref.rank %bytes : memref<?xi8>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: func.func @dim_of_subview_skips_dropped_dims(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    return %[[N]] : index
// DIFFERS: tensors/dropped_unit_dims
func.func @dim_of_subview_skips_dropped_dims(%m: memref<?x?x?xf32, strided<[?, ?, ?]>>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?]>>
  %1 = memref.dim %0, %c1 : memref<1x?xf32, strided<[?, ?]>>
  return %1 : index
}

// CHECK-LABEL: func.func @negative_sizes_stay_dynamic(
// CHECK-SAME:    %[[BYTES:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CM1:.+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[VIEW:.+]] = memref.view %[[BYTES]][%[[N]]][%[[CM1]]] : memref<?xi8> to memref<?xf32>
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[BYTES]] to offset: [0], sizes: [%[[CM1]]], strides: [1] : memref<?xi8> to memref<?xi8>
// CHECK-NEXT:    return %[[VIEW]], %[[REINTERPRET_CAST]] : memref<?xf32>, memref<?xi8>
// DIFFERS: tensors/invalid_static_sizes
func.func @negative_sizes_stay_dynamic(%bytes: memref<?xi8>, %n: index) -> (memref<?xf32>, memref<?xi8>) {
  %minus = arith.constant -1 : index
  %0 = memref.view %bytes[%n][%minus] : memref<?xi8> to memref<?xf32>
  %1 = memref.reinterpret_cast %bytes to offset: [0], sizes: [%minus], strides: [1] : memref<?xi8> to memref<?xi8>
  return %0, %1 : memref<?xf32>, memref<?xi8>
}

// CHECK-LABEL: func.func @contradicting_casts_stay(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = memref.cast %[[CAST]] : memref<?xf32> to memref<5xf32>
// CHECK-NEXT:    return %[[CAST_0]] : memref<5xf32>
// DIFFERS: tensors/contradicting_sizes
func.func @contradicting_casts_stay(%m: memref<4xf32>) -> memref<5xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<5xf32>
  return %1 : memref<5xf32>
}

// CHECK-LABEL: func.func @dim_of_casts(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<?x4xf32> to memref<?x?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = memref.cast %[[M]] : memref<?x4xf32> to memref<*xf32>
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[M]], %[[C0]] : memref<?x4xf32>
// CHECK-NEXT:    %[[DIM_1:.+]] = memref.dim %[[CAST]], %[[I]] : memref<?x?xf32>
// CHECK-NEXT:    %[[DIM_2:.+]] = memref.dim %[[CAST_0]], %[[C0]] : memref<*xf32>
// CHECK-NEXT:    return %[[DIM]], %[[DIM_1]], %[[DIM_2]] : index, index, index
func.func @dim_of_casts(%m: memref<?x4xf32>, %i: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %ranked = memref.cast %m : memref<?x4xf32> to memref<?x?xf32>
  %unranked = memref.cast %m : memref<?x4xf32> to memref<*xf32>
  %0 = memref.dim %ranked, %c0 : memref<?x?xf32>
  %1 = memref.dim %ranked, %i : memref<?x?xf32>
  %2 = memref.dim %unranked, %c0 : memref<*xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @dim_of_reshape_reads_the_shape_early(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[SHAPE:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[RESHAPE:.+]] = memref.reshape %[[M]](%[[SHAPE]]) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[SHAPE]][%[[I]]] : memref<?xi32>
// CHECK-NEXT:    %[[V1:.+]] = arith.index_cast %[[V0]] : i32 to index
// CHECK-NEXT:    memref.store %[[X]], %[[SHAPE]][%[[I]]] : memref<?xi32>
// CHECK-NEXT:    %[[V2:.+]] = arith.muli %[[I]], %[[I]] : index
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[RESHAPE]], %[[V2]] : memref<*xf32>
// CHECK-NEXT:    return %[[V1]], %[[DIM]] : index, index
func.func @dim_of_reshape_reads_the_shape_early(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> (index, index) {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %late = arith.muli %i, %i : index
  %1 = memref.dim %0, %i : memref<*xf32>
  %2 = memref.dim %0, %late : memref<*xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: func.func @subview_takes_constants(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][2, 2] [%[[N]], 2] [2, %[[N]]] : memref<8x8xf32> to memref<?x2xf32, strided<[16, ?], offset: 18>>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<?x2xf32, strided<[16, ?], offset: 18>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
// CHECK-NEXT:    return %[[CAST]] : memref<?x?xf32, strided<[?, ?], offset: ?>>
func.func @subview_takes_constants(%m: memref<8x8xf32>, %n: index) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[%c2, %c2] [%n, %c2] [%c2, %n] : memref<8x8xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: func.func @subview_keeps_its_dropped_dim(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][0, 0, 0] [1, 3, 1] [1, 1, 1] : memref<8x8x8xf32> to memref<1x3xf32, strided<[64, 8]>>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<1x3xf32, strided<[64, 8]>> to memref<1x?xf32, strided<[64, 8]>>
// CHECK-NEXT:    return %[[CAST]] : memref<1x?xf32, strided<[64, 8]>>
func.func @subview_keeps_its_dropped_dim(%m: memref<8x8x8xf32>) -> memref<1x?xf32, strided<[64, 8]>> {
  %c3 = arith.constant 3 : index
  %0 = memref.subview %m[0, 0, 0] [1, %c3, 1] [1, 1, 1] : memref<8x8x8xf32> to memref<1x?xf32, strided<[64, 8]>>
  return %0 : memref<1x?xf32, strided<[64, 8]>>
}

// CHECK-LABEL: func.func @unusual_strides(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[D:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][4] [2] [%[[C0]]] : memref<8xf32> to memref<2xf32, strided<[?], offset: 4>>
// CHECK-NEXT:    %[[SUBVIEW_0:.+]] = memref.subview %[[M]][4] [2] [-1] : memref<8xf32> to memref<2xf32, strided<[-1], offset: 4>>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[SUBVIEW_0]] : memref<2xf32, strided<[-1], offset: 4>> to memref<2xf32, strided<[?], offset: 4>>
// CHECK-NEXT:    %[[SUBVIEW_1:.+]] = memref.subview %[[D]][4] [2] [%[[C0]]] : memref<?xf32> to memref<2xf32, strided<[?], offset: 4>>
// CHECK-NEXT:    return %[[SUBVIEW]], %[[CAST]], %[[SUBVIEW_1]] : memref<2xf32, strided<[?], offset: 4>>, memref<2xf32, strided<[?], offset: 4>>, memref<2xf32, strided<[?], offset: 4>>
func.func @unusual_strides(%m: memref<8xf32>, %d: memref<?xf32>) -> (memref<2xf32, strided<[?], offset: 4>>, memref<2xf32, strided<[?], offset: 4>>, memref<2xf32, strided<[?], offset: 4>>) {
  %c0 = arith.constant 0 : index
  %minus = arith.constant -1 : index
  %0 = memref.subview %m[4] [2] [%c0] : memref<8xf32> to memref<2xf32, strided<[?], offset: 4>>
  %1 = memref.subview %m[4] [2] [%minus] : memref<8xf32> to memref<2xf32, strided<[?], offset: 4>>
  %2 = memref.subview %d[4] [2] [%c0] : memref<?xf32> to memref<2xf32, strided<[?], offset: 4>>
  return %0, %1, %2 : memref<2xf32, strided<[?], offset: 4>>, memref<2xf32, strided<[?], offset: 4>>, memref<2xf32, strided<[?], offset: 4>>
}

// CHECK-LABEL: func.func @subview_of_cast(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][1, 0] [1, 3] [1, 1] : memref<4x6xf32> to memref<3xf32, strided<[1], offset: 6>>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<3xf32, strided<[1], offset: 6>> to memref<3xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    return %[[CAST]] : memref<3xf32, strided<[1], offset: ?>>
func.func @subview_of_cast(%m: memref<4x6xf32>) -> memref<3xf32, strided<[1], offset: ?>> {
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x?xf32>
  %1 = memref.subview %0[1, 0] [1, 3] [1, 1] : memref<?x?xf32> to memref<3xf32, strided<[1], offset: ?>>
  return %1 : memref<3xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func.func @subview_of_everything(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[S:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<4x6xf32> to memref<4x6xf32, strided<[6, 1]>>
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[S]][%[[I]]] [4] [1] : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
// CHECK-NEXT:    return %[[M]], %[[CAST]], %[[SUBVIEW]] : memref<4x6xf32>, memref<4x6xf32, strided<[6, 1]>>, memref<4xf32, strided<[?], offset: ?>>
func.func @subview_of_everything(%m: memref<4x6xf32>, %s: memref<4xf32, strided<[?], offset: ?>>, %i: index) -> (memref<4x6xf32>, memref<4x6xf32, strided<[6, 1]>>, memref<4xf32, strided<[?], offset: ?>>) {
  %0 = memref.subview %m[0, 0] [4, 6] [1, 1] : memref<4x6xf32> to memref<4x6xf32>
  %1 = memref.subview %m[0, 0] [4, 6] [1, 1] : memref<4x6xf32> to memref<4x6xf32, strided<[6, 1]>>
  %2 = memref.subview %s[%i] [4] [1] : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
  return %0, %1, %2 : memref<4x6xf32>, memref<4x6xf32, strided<[6, 1]>>, memref<4xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func.func @repeated_subview(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][%[[I]]] [%[[N]]] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    return %[[SUBVIEW]] : memref<?xf32, strided<[1], offset: ?>>
func.func @repeated_subview(%m: memref<?xf32>, %i: index, %n: index) -> memref<?xf32, strided<[1], offset: ?>> {
  %0 = memref.subview %m[%i] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %1 = memref.subview %0[0] [%n] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  return %1 : memref<?xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func.func @static_metadata(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[BASE_BUFFER:.+]], %[[OFFSET:.+]], %[[SIZES:.+]]:2, %[[STRIDES:.+]]:2 = memref.extract_strided_metadata %[[M]] : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:    return %[[BASE_BUFFER]], %[[C0]], %[[C2]], %[[C4]], %[[C4]], %[[C1]] : memref<f32>, index, index, index, index, index
func.func @static_metadata(%m: memref<?x4xf32>) -> (memref<f32>, index, index, index, index, index) {
  %0 = memref.cast %m : memref<?x4xf32> to memref<2x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %0 : memref<2x?xf32> -> memref<f32>, index, index, index, index, index
  return %base, %offset, %sizes#0, %sizes#1, %strides#0, %strides#1 : memref<f32>, index, index, index, index, index
}

// CHECK-LABEL: func.func @reinterpretation_ignores_earlier_views(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [0], sizes: [%[[N]]], strides: [1] : memref<8xf32> to memref<?xf32>
// CHECK-NEXT:    %[[SUBVIEW:.+]] = memref.subview %[[M]][4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
// CHECK-NEXT:    %[[REINTERPRET_CAST_0:.+]] = memref.reinterpret_cast %[[SUBVIEW]] to offset: [0], sizes: [%[[N]]], strides: [1] : memref<4xf32, strided<[1], offset: 4>> to memref<?xf32>
// CHECK-NEXT:    return %[[REINTERPRET_CAST]], %[[REINTERPRET_CAST_0]] : memref<?xf32>, memref<?xf32>
func.func @reinterpretation_ignores_earlier_views(%m: memref<8xf32>, %n: index) -> (memref<?xf32>, memref<?xf32>) {
  %start = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32>
  %cast = memref.cast %start : memref<4xf32> to memref<*xf32>
  %once = memref.reinterpret_cast %cast to offset: [0], sizes: [2], strides: [1] : memref<*xf32> to memref<2xf32>
  %0 = memref.reinterpret_cast %once to offset: [0], sizes: [%n], strides: [1] : memref<2xf32> to memref<?xf32>
  %end = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %1 = memref.reinterpret_cast %end to offset: [0], sizes: [%n], strides: [1] : memref<4xf32, strided<[1], offset: 4>> to memref<?xf32>
  return %0, %1 : memref<?xf32>, memref<?xf32>
}

// CHECK-LABEL: func.func @reinterpretation_as_itself(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    return %[[M]] : memref<8xf32>
func.func @reinterpretation_as_itself(%m: memref<8xf32>) -> memref<8xf32> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32>
  return %0 : memref<8xf32>
}

// CHECK-LABEL: func.func @same_type_with_new_stride_stays(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [0], sizes: [4], strides: [%[[N]]] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
// CHECK-NEXT:    return %[[REINTERPRET_CAST]] : memref<4xf32, strided<[?]>>
// DIFFERS: buffers/reinterpreted_layout
func.func @same_type_with_new_stride_stays(%m: memref<4xf32, strided<[?]>>, %n: index) -> memref<4xf32, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%n] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %0 : memref<4xf32, strided<[?]>>
}

// CHECK-LABEL: func.func @reinterpretation_of_metadata(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [0], sizes: [%[[N]]], strides: [1] : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:    return %[[CAST]], %[[REINTERPRET_CAST]] : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32>
func.func @reinterpretation_of_metadata(%m: memref<?xf32>, %n: index) -> (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32>) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.reinterpret_cast %base to offset: [0], sizes: [%n], strides: [1] : memref<f32> to memref<?xf32>
  return %0, %1 : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32>
}

// CHECK-LABEL: func.func @reinterpretation_takes_constants(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [2], sizes: [2, %[[N]]], strides: [-2, 2] : memref<f32> to memref<2x?xf32, strided<[-2, 2], offset: 2>>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[REINTERPRET_CAST]] : memref<2x?xf32, strided<[-2, 2], offset: 2>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
// CHECK-NEXT:    return %[[CAST]] : memref<?x?xf32, strided<[?, ?], offset: ?>>
func.func @reinterpretation_takes_constants(%m: memref<f32>, %n: index) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %c2 = arith.constant 2 : index
  %minus = arith.constant -2 : index
  %0 = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c2, %n], strides: [%minus, %c2] : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: func.func @transposes_merge(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[TRANSPOSE:.+]] = memref.transpose %[[M]] (d0, d1, d2) -> (d2, d0, d1) : memref<2x3x4xf32> to memref<4x2x3xf32, strided<[1, 12, 4]>>
// CHECK-NEXT:    return %[[TRANSPOSE]], %[[M]] : memref<4x2x3xf32, strided<[1, 12, 4]>>, memref<2x3x4xf32>
func.func @transposes_merge(%m: memref<2x3x4xf32>) -> (memref<4x2x3xf32, strided<[1, 12, 4]>>, memref<2x3x4xf32>) {
  %0 = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %1 = memref.transpose %0 (i, j, k) -> (k, j, i) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<4x2x3xf32, strided<[1, 12, 4]>>
  %2 = memref.transpose %0 (i, j, k) -> (j, i, k) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<2x3x4xf32>
  return %1, %2 : memref<4x2x3xf32, strided<[1, 12, 4]>>, memref<2x3x4xf32>
}

// CHECK-LABEL: func.func @view_takes_constants_and_casts(
// CHECK-SAME:    %[[BYTES:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[VIEW:.+]] = memref.view %[[BYTES]][%[[C2]]][%[[N]]] : memref<64xi8> to memref<?x2xf32>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[VIEW]] : memref<?x2xf32> to memref<?x?xf32>
// CHECK-NEXT:    return %[[CAST]] : memref<?x?xf32>
func.func @view_takes_constants_and_casts(%bytes: memref<64xi8>, %n: index) -> memref<?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %1 = memref.view %0[%c2][%n, %c2] : memref<?xi8> to memref<?x?xf32>
  return %1 : memref<?x?xf32>
}

// CHECK-LABEL: func.func @view_of_the_same_bytes(
// CHECK-SAME:    %[[BYTES:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[VIEW:.+]] = memref.view %[[BYTES]][%[[N]]][] : memref<64xi8> to memref<64xi8>
// CHECK-NEXT:    return %[[BYTES]], %[[VIEW]] : memref<64xi8>, memref<64xi8>
func.func @view_of_the_same_bytes(%bytes: memref<64xi8>, %n: index) -> (memref<64xi8>, memref<64xi8>) {
  %c0 = arith.constant 0 : index
  %0 = memref.view %bytes[%c0][] : memref<64xi8> to memref<64xi8>
  %1 = memref.view %bytes[%n][] : memref<64xi8> to memref<64xi8>
  return %0, %1 : memref<64xi8>, memref<64xi8>
}

// CHECK-LABEL: func.func @view_of_the_same_dynamic_bytes_stays(
// CHECK-SAME:    %[[BYTES:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[BYTES]], %[[C0]] : memref<?xi8>
// CHECK-NEXT:    %[[VIEW:.+]] = memref.view %[[BYTES]][%[[C0]]][%[[DIM]]] : memref<?xi8> to memref<?xi8>
// CHECK-NEXT:    return %[[VIEW]] : memref<?xi8>
func.func @view_of_the_same_dynamic_bytes_stays(%bytes: memref<?xi8>) -> memref<?xi8> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %bytes, %c0 : memref<?xi8>
  %0 = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?xi8>
  return %0 : memref<?xi8>
}

// CHECK-LABEL: func.func @regroupings_merge(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[M]] {{\[\[}}0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT:    %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[M]] {{\[\[}}0], [1], [2, 3]] output_shape [2, 3, 2, 2] : memref<2x3x4xf32> into memref<2x3x2x2xf32>
// CHECK-NEXT:    return %[[COLLAPSE_SHAPE]], %[[EXPAND_SHAPE]] : memref<24xf32>, memref<2x3x2x2xf32>
func.func @regroupings_merge(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x2x2xf32>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %2 = memref.expand_shape %0 [[0, 1], [2, 3]] output_shape [2, 3, 2, 2] : memref<6x4xf32> into memref<2x3x2x2xf32>
  return %1, %2 : memref<24xf32>, memref<2x3x2x2xf32>
}

// CHECK-LABEL: func.func @regroupings_with_layouts_stay(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[M]] {{\[\[}}0, 1], [2]] : memref<2x3x4xf32, strided<[24, 8, 2]>> into memref<6x4xf32, strided<[8, 2]>>
// CHECK-NEXT:    %[[COLLAPSE_SHAPE_0:.+]] = memref.collapse_shape %[[COLLAPSE_SHAPE]] {{\[\[}}0, 1]] : memref<6x4xf32, strided<[8, 2]>> into memref<24xf32, strided<[2]>>
// CHECK-NEXT:    return %[[COLLAPSE_SHAPE_0]] : memref<24xf32, strided<[2]>>
func.func @regroupings_with_layouts_stay(%m: memref<2x3x4xf32, strided<[24, 8, 2]>>) -> memref<24xf32, strided<[2]>> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32, strided<[24, 8, 2]>> into memref<6x4xf32, strided<[8, 2]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32, strided<[8, 2]>> into memref<24xf32, strided<[2]>>
  return %1 : memref<24xf32, strided<[2]>>
}

// CHECK-LABEL: func.func @collapse_of_cast(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[M]] {{\[\[}}0, 1]] : memref<2x3xf32> into memref<6xf32>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[COLLAPSE_SHAPE]] : memref<6xf32> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT:    return %[[CAST]] : memref<?xf32, strided<[?], offset: ?>>
func.func @collapse_of_cast(%m: memref<2x3xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %0 = memref.cast %m : memref<2x3xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x?xf32, strided<[?, ?], offset: ?>> into memref<?xf32, strided<[?], offset: ?>>
  return %1 : memref<?xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func.func @expansion_of_cast(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<6x?xf32> to memref<?x?xf32>
// CHECK-NEXT:    %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[M]] {{\[\[}}0, 1], [2]] output_shape [2, 3, %[[N]]] : memref<6x?xf32> into memref<2x3x?xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = memref.cast %[[EXPAND_SHAPE]] : memref<2x3x?xf32> to memref<?x3x?xf32>
// CHECK-NEXT:    %[[EXPAND_SHAPE_1:.+]] = memref.expand_shape %[[CAST]] {{\[\[}}0, 1], [2]] output_shape [%[[N]], 3, %[[N]]] : memref<?x?xf32> into memref<?x3x?xf32>
// CHECK-NEXT:    %[[EXPAND_SHAPE_2:.+]] = memref.expand_shape %[[CAST]] {{\[\[}}0, 1], [2]] output_shape [%[[C2]], 3, %[[C2]]] : memref<?x?xf32> into memref<?x3x?xf32>
// CHECK-NEXT:    return %[[CAST_0]], %[[EXPAND_SHAPE_1]], %[[EXPAND_SHAPE_2]] : memref<?x3x?xf32>, memref<?x3x?xf32>, memref<?x3x?xf32>
func.func @expansion_of_cast(%m: memref<6x?xf32>, %n: index) -> (memref<?x3x?xf32>, memref<?x3x?xf32>, memref<?x3x?xf32>) {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %m : memref<6x?xf32> to memref<?x?xf32>
  %1 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%c2, 3, %n] : memref<?x?xf32> into memref<?x3x?xf32>
  %2 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%n, 3, %n] : memref<?x?xf32> into memref<?x3x?xf32>
  %3 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%c2, 3, %c2] : memref<?x?xf32> into memref<?x3x?xf32>
  return %1, %2, %3 : memref<?x3x?xf32>, memref<?x3x?xf32>, memref<?x3x?xf32>
}

// CHECK-LABEL: func.func @pointer_of_view_stays(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[M]] : memref<8xf32> to memref<?xf32>
// CHECK-NEXT:    %[[INTPTR:.+]] = memref.extract_aligned_pointer_as_index %[[CAST]] : memref<?xf32> -> index
// CHECK-NEXT:    return %[[INTPTR]] : index
func.func @pointer_of_view_stays(%m: memref<8xf32>) -> index {
  %0 = memref.cast %m : memref<8xf32> to memref<?xf32>
  %1 = memref.extract_aligned_pointer_as_index %0 : memref<?xf32> -> index
  return %1 : index
}
