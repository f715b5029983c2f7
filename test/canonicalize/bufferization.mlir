// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @dim_of_alloc_tensor(
// CHECK-SAME:      %[[ARG0:.+]]: index) -> index {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.alloc_tensor(%[[ARG0]]) : tensor<4x?xf32>
// CHECK-NEXT:    return %[[ARG0]] : index
func.func @dim_of_alloc_tensor(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %a = bufferization.alloc_tensor(%n) : tensor<4x?xf32>
  %size = tensor.dim %a, %c1 : tensor<4x?xf32>
  return %size : index
}

// CHECK-LABEL: func.func @dim_of_copy(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>) -> index {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:.+]] = bufferization.alloc_tensor() copy(%[[ARG0]]) : tensor<?xf32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
func.func @dim_of_copy(%t: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %a = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  return %size : index
}

// CHECK-LABEL: func.func @constant_sizes_become_static() -> tensor<?x?xf32> {
// CHECK-NEXT:    %[[C_1:[^ ,:)]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V0:.+]] = bufferization.alloc_tensor(%[[C_1]]) : tensor<5x?xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[V0]] : tensor<5x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?xf32>
func.func @constant_sizes_become_static() -> tensor<?x?xf32> {
  %c5 = arith.constant 5 : index
  %cm1 = arith.constant -1 : index
  %a = bufferization.alloc_tensor(%c5, %cm1) : tensor<?x?xf32>
  return %a : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @dims_of_conversions(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<?xf32>, %[[ARG2:.+]]: memref<?xf32>) -> (index, index) {
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[ARG2]], %[[ARG0]] : memref<?xf32>
// CHECK-NEXT:    %[[DIM_0:.+]] = tensor.dim %[[ARG1]], %[[ARG0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]], %[[DIM_0]] : index, index
func.func @dims_of_conversions(%n: index, %t: tensor<?xf32>, %m: memref<?xf32>) -> (index, index) {
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %p = tensor.dim %a, %n : tensor<?xf32>
  %q = memref.dim %b, %n : memref<?xf32>
  return %p, %q : index, index
}

// CHECK-LABEL: func.func @load_becomes_extract(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<?xf32>) -> f32 {
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[ARG1]]{{\[}}%[[ARG0]]{{\]}} : tensor<?xf32>
// CHECK-NEXT:    return %[[EXTRACTED]] : f32
func.func @load_becomes_extract(%n: index, %t: tensor<?xf32>) -> f32 {
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %v = memref.load %b[%n] : memref<?xf32>
  return %v : f32
}

// CHECK-LABEL: func.func @load_after_a_store_stays(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: tensor<?xf32>) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.to_buffer %[[ARG2]] : tensor<?xf32> to memref<?xf32>
// CHECK-NEXT:    memref.store %[[ARG1]], %[[V0]]{{\[}}%[[ARG0]]{{\]}} : memref<?xf32>
// CHECK-NEXT:    %[[V1:.+]] = memref.load %[[V0]]{{\[}}%[[ARG0]]{{\]}} : memref<?xf32>
// CHECK-NEXT:    return %[[V1]] : f32
// DIFFERS: buffers/load_after_store
func.func @load_after_a_store_stays(%n: index, %x: f32, %t: tensor<?xf32>) -> f32 {
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  memref.store %x, %b[%n] : memref<?xf32>
  %v = memref.load %b[%n] : memref<?xf32>
  return %v : f32
}

// CHECK-LABEL: func.func @to_buffer_of_cast(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<4xf32>) -> memref<?xf32> {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.to_buffer %[[ARG0]] read_only : tensor<4xf32> to memref<4xf32>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[V0]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:    return %[[CAST]] : memref<?xf32>
func.func @to_buffer_of_cast(%s4: tensor<4xf32>) -> memref<?xf32> {
  %p = tensor.cast %s4 : tensor<4xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %p read_only : tensor<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

// CHECK-LABEL: func.func @adjacent_round_trip(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<?xf32>
func.func @adjacent_round_trip(%t: tensor<?xf32>) -> tensor<?xf32> {
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %a = bufferization.to_tensor %b : memref<?xf32> to tensor<?xf32>
  return %a : tensor<?xf32>
}

// CHECK-LABEL: func.func @round_trip_around_a_write_stays(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.to_buffer %[[ARG0]] : tensor<?xf32> to memref<?xf32>
// CHECK-NEXT:    "t.use"(%[[V0]]) : (memref<?xf32>) -> ()
// CHECK-NEXT:    %[[V1:.+]] = bufferization.to_tensor %[[V0]] : memref<?xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<?xf32>
func.func @round_trip_around_a_write_stays(%t: tensor<?xf32>) -> tensor<?xf32> {
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  "t.use"(%b) : (memref<?xf32>) -> ()
  %a = bufferization.to_tensor %b : memref<?xf32> to tensor<?xf32>
  return %a : tensor<?xf32>
}

// CHECK-LABEL: func.func @buffer_round_trip(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) -> memref<?xf32> {
// CHECK-NEXT:    return %[[ARG0]] : memref<?xf32>
func.func @buffer_round_trip(%m: memref<?xf32>) -> memref<?xf32> {
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %a : tensor<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

// CHECK-LABEL: func.func @looser_layout_is_a_cast(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) -> memref<?xf32, strided<[?]>> {
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<?xf32> to memref<?xf32, strided<[?]>>
// CHECK-NEXT:    return %[[CAST]] : memref<?xf32, strided<[?]>>
func.func @looser_layout_is_a_cast(%m: memref<?xf32>) -> (memref<?xf32, strided<[?]>>) {
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %a : tensor<?xf32> to memref<?xf32, strided<[?]>>
  return %b : memref<?xf32, strided<[?]>>
}

// CHECK-LABEL: func.func @other_memory_space_is_a_copy(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) -> memref<?xf32, 1> {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<?xf32, 1>
// CHECK-NEXT:    memref.copy %[[ARG0]], %[[ALLOC]] : memref<?xf32> to memref<?xf32, 1>
// CHECK-NEXT:    return %[[ALLOC]] : memref<?xf32, 1>
func.func @other_memory_space_is_a_copy(%m: memref<?xf32>) -> memref<?xf32, 1> {
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %a : tensor<?xf32> to memref<?xf32, 1>
  return %b : memref<?xf32, 1>
}

// CHECK-LABEL: func.func @dynamic_layout_cannot_be_allocated(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) -> memref<?xf32, strided<[?]>, 1> {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.to_tensor %[[ARG0]] : memref<?xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[V1:.+]] = bufferization.to_buffer %[[V0]] : tensor<?xf32> to memref<?xf32, strided<[?]>, 1>
// CHECK-NEXT:    return %[[V1]] : memref<?xf32, strided<[?]>, 1>
// DIFFERS: buffers/load_after_store
func.func @dynamic_layout_cannot_be_allocated(%m: memref<?xf32>) -> (memref<?xf32, strided<[?]>, 1>) {
  %a = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %a : tensor<?xf32> to memref<?xf32, strided<[?]>, 1>
  return %b : memref<?xf32, strided<[?]>, 1>
}

// CHECK-LABEL: func.func @clone_of_cast(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) -> memref<4xf32> {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.clone %[[ARG0]] : memref<?xf32> to memref<4xf32>
// CHECK-NEXT:    return %[[V0]] : memref<4xf32>
func.func @clone_of_cast(%m: memref<?xf32>) -> memref<4xf32> {
  %p = memref.cast %m : memref<?xf32> to memref<4xf32>
  %b = bufferization.clone %p : memref<4xf32> to memref<4xf32>
  return %b : memref<4xf32>
}

// CHECK-LABEL: func.func @clone_of_freed_source(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) -> memref<?xf32> {
// CHECK-NEXT:    return %[[ARG0]] : memref<?xf32>
func.func @clone_of_freed_source(%m: memref<?xf32>) -> memref<?xf32> {
  %b = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  return %b : memref<?xf32>
}

// CHECK-LABEL: func.func @freed_clone(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<?xf32> to memref<4xf32>
// CHECK-NEXT:    "t.use"(%[[CAST]]) : (memref<4xf32>) -> ()
// CHECK-NEXT:    return
func.func @freed_clone(%m: memref<?xf32>) {
  %b = bufferization.clone %m : memref<?xf32> to memref<4xf32>
  "t.use"(%b) : (memref<4xf32>) -> ()
  memref.dealloc %b : memref<4xf32>
  return
}

// CHECK-LABEL: func.func @clone_stays_if_both_are_freed(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.clone %[[ARG0]] : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:    memref.dealloc %[[ARG0]] : memref<?xf32>
// CHECK-NEXT:    "t.use"(%[[V0]]) : (memref<?xf32>) -> ()
// CHECK-NEXT:    memref.dealloc %[[V0]] : memref<?xf32>
// CHECK-NEXT:    return
func.func @clone_stays_if_both_are_freed(%m: memref<?xf32>) {
  %b = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  "t.use"(%b) : (memref<?xf32>) -> ()
  memref.dealloc %b : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @clone_stays_if_an_alias_may_be_freed(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>, %[[ARG1:.+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = bufferization.clone %[[ARG0]] : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:    memref.dealloc %[[ARG1]] : memref<?xf32>
// CHECK-NEXT:    "t.use"(%[[V0]]) : (memref<?xf32>) -> ()
// CHECK-NEXT:    memref.dealloc %[[V0]] : memref<?xf32>
// CHECK-NEXT:    return
func.func @clone_stays_if_an_alias_may_be_freed(%m: memref<?xf32>, %m2: memref<?xf32>) {
  %b = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  memref.dealloc %m2 : memref<?xf32>
  "t.use"(%b) : (memref<?xf32>) -> ()
  memref.dealloc %b : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @repeated_buffers(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1, %[[ARG2:.+]]: memref<?xf32>, %[[ARG3:.+]]: memref<?xf32>) -> (i1, i1) {
// CHECK-NEXT:    %[[V0:.+]] = arith.ori %[[ARG0]], %[[ARG1]] : i1
// CHECK-NEXT:    %[[V1:.+]] = bufferization.dealloc (%[[ARG2]] : memref<?xf32>) if (%[[V0]]) retain (%[[ARG3]] : memref<?xf32>)
// CHECK-NEXT:    return %[[V1]], %[[V1]] : i1, i1
func.func @repeated_buffers(%c: i1, %d: i1, %m: memref<?xf32>, %m2: memref<?xf32>) -> (i1, i1) {
  %r:2 = bufferization.dealloc (%m, %m : memref<?xf32>, memref<?xf32>) if (%c, %d) retain (%m2, %m2 : memref<?xf32>, memref<?xf32>)
  return %r#0, %r#1 : i1, i1
}

// CHECK-LABEL: func.func @nothing_to_free(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>, %[[ARG1:.+]]: memref<?xf32>) -> i1 {
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    return %[[FALSE]] : i1
func.func @nothing_to_free(%m: memref<?xf32>, %m2: memref<?xf32>) -> i1 {
  %false = arith.constant false
  %r = bufferization.dealloc (%m : memref<?xf32>) if (%false) retain (%m2 : memref<?xf32>)
  return %r : i1
}

// CHECK-LABEL: func.func @base_buffer_of_allocation(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
// CHECK-NEXT:    "t.use"(%[[ALLOC]]) : (memref<2xf32>) -> ()
// CHECK-NEXT:    bufferization.dealloc (%[[ALLOC]] : memref<2xf32>) if (%[[ARG0]])
// CHECK-NEXT:    return
func.func @base_buffer_of_allocation(%c: i1) {
  %a = memref.alloc() : memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<2xf32> -> memref<f32>, index, index, index
  "t.use"(%a) : (memref<2xf32>) -> ()
  bufferization.dealloc (%base : memref<f32>) if (%c)
  return
}

// CHECK-LABEL: func.func @unused_allocation(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1, %[[ARG2:.+]]: memref<?xf32>) {
// CHECK-NEXT:    bufferization.dealloc (%[[ARG2]] : memref<?xf32>) if (%[[ARG1]])
// CHECK-NEXT:    return
func.func @unused_allocation(%c: i1, %d: i1, %m: memref<?xf32>) {
  %a = memref.alloc() : memref<2xf32>
  bufferization.dealloc (%a, %m : memref<2xf32>, memref<?xf32>) if (%c, %d)
  return
}
