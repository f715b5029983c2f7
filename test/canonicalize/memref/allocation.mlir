// RUN: pyopt %s --allow-unregistered-dialect --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @allocations_take_constant_sizes(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[CM4:.+]] = arith.constant -4 : index
// CHECK-NEXT:    %[[ALLOC:.+]] = memref.alloc(%[[N]]) {alignment = 64 : i64} : memref<4x?xf32>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<4x?xf32> to memref<?x?xf32>
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca(%[[CM4]]) : memref<?x4xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = memref.cast %[[ALLOCA]] : memref<?x4xf32> to memref<?x?xf32>
// CHECK-NEXT:    return %[[CAST]], %[[CAST_0]] : memref<?x?xf32>, memref<?x?xf32>
func.func @allocations_take_constant_sizes(%n: index) -> (memref<?x?xf32>, memref<?x?xf32>) {
  %c4 = arith.constant 4 : index
  %minus = arith.constant -4 : index
  %0 = memref.alloc(%c4, %n) {alignment = 64} : memref<?x?xf32>
  %1 = memref.alloca(%minus, %c4) : memref<?x?xf32>
  return %0, %1 : memref<?x?xf32>, memref<?x?xf32>
}

// CHECK-LABEL: func.func @allocation_keeps_its_symbols(
// CHECK-SAME:    %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[ALLOC:.+]] = memref.alloc()[%[[N]]] : memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<4xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:    return %[[CAST]] : memref<?xf32, strided<[1], offset: ?>>
func.func @allocation_keeps_its_symbols(%n: index) -> memref<?xf32, strided<[1], offset: ?>> {
  %c4 = arith.constant 4 : index
  %0 = memref.alloc(%c4)[%n] : memref<?xf32, strided<[1], offset: ?>>
  return %0 : memref<?xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func.func @unread_buffers_go(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[OLD:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    return
func.func @unread_buffers_go(%x: f32, %old: memref<2xf32>, %i: index) {
  %heap = memref.alloc() : memref<f32>
  %stack = memref.alloca() : memref<f32>
  %grown = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.store %x, %heap[] : memref<f32>
  memref.store %x, %stack[] : memref<f32>
  memref.store %x, %grown[%i] : memref<4xf32>
  memref.dealloc %heap : memref<f32>
  return
}

// CHECK-LABEL: func.func @escaping_buffer_stays(
// CHECK-SAME:    %[[SLOT:arg[0-9]+]]:
// CHECK-NEXT:    %[[ALLOC:.+]] = memref.alloc() : memref<f32>
// CHECK-NEXT:    memref.store %[[ALLOC]], %[[SLOT]][] : memref<memref<f32>>
// CHECK-NEXT:    return
func.func @escaping_buffer_stays(%slot: memref<memref<f32>>) {
  %0 = memref.alloc() : memref<f32>
  memref.store %0, %slot[] : memref<memref<f32>>
  return
}

// CHECK-LABEL: func.func @copies_without_effect(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]: {{.+}}, %[[NONE:arg[0-9]+]]:
// CHECK-NEXT:    memref.copy %[[A]], %[[B]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:    return
func.func @copies_without_effect(%a: memref<4xf32>, %b: memref<?xf32>, %none: memref<0xf32>) {
  memref.copy %a, %a : memref<4xf32> to memref<4xf32>
  memref.copy %b, %none : memref<?xf32> to memref<0xf32>
  memref.copy %a, %b : memref<4xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: func.func @copy_of_casts(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]: {{.+}}, %[[C:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[B]] : memref<?xf32> to memref<4xf32>
// CHECK-NEXT:    memref.copy %[[A]], %[[CAST]] : memref<4xf32> to memref<4xf32>
// CHECK-NEXT:    memref.copy %[[C]], %[[A]] : memref<4xf32> to memref<4xf32>
// CHECK-NEXT:    return
func.func @copy_of_casts(%a: memref<4xf32>, %b: memref<?xf32>, %c: memref<4xf32>) {
  %forgets = memref.cast %a : memref<4xf32> to memref<?xf32>
  %refines = memref.cast %b : memref<?xf32> to memref<4xf32>
  %strided = memref.cast %c : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  memref.copy %forgets, %refines : memref<?xf32> to memref<4xf32>
  memref.copy %strided, %forgets : memref<4xf32, strided<[?], offset: ?>> to memref<?xf32>
  return
}

// CHECK-LABEL: func.func @accesses_look_through_casts(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[TAG:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[M]][%[[I]]] : memref<?xf32>
// CHECK-NEXT:    memref.store %[[V0]], %[[M]][%[[I]]] : memref<?xf32>
// CHECK-NEXT:    memref.prefetch %[[M]][%[[I]]], read, locality<3>, data : memref<?xf32>
// CHECK-NEXT:    %[[V1:.+]] = memref.atomic_rmw addf %[[V0]], %[[M]][%[[I]]] : (f32, memref<?xf32>) -> f32
// CHECK-NEXT:    memref.dma_start %[[M]][%[[I]]], %[[M]][%[[I]]], %[[I]], %[[TAG]][%[[I]]] : memref<?xf32>, memref<?xf32>, memref<1xi32>
// CHECK-NEXT:    memref.dma_wait %[[TAG]][%[[I]]], %[[I]] : memref<1xi32>
// CHECK-NEXT:    memref.dealloc %[[M]] : memref<?xf32>
// CHECK-NEXT:    return %[[V1]] : f32
func.func @accesses_look_through_casts(%m: memref<?xf32>, %tag: memref<1xi32>, %i: index) -> f32 {
  %0 = memref.cast %m : memref<?xf32> to memref<4xf32>
  %x = memref.load %0[%i] : memref<4xf32>
  memref.store %x, %0[%i] : memref<4xf32>
  memref.prefetch %0[%i], read, locality<3>, data : memref<4xf32>
  %y = memref.atomic_rmw addf %x, %0[%i] : (f32, memref<4xf32>) -> f32
  %1 = memref.cast %tag : memref<1xi32> to memref<?xi32>
  memref.dma_start %0[%i], %0[%i], %i, %1[%i] : memref<4xf32>, memref<4xf32>, memref<?xi32>
  memref.dma_wait %1[%i], %i : memref<?xi32>
  memref.dealloc %0 : memref<4xf32>
  return %y : f32
}

// CHECK-LABEL: func.func @casts_that_accesses_need(
// CHECK-SAME:    %[[U:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[SLOT:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = memref.cast %[[U]] : memref<*xf32> to memref<4xf32>
// CHECK-NEXT:    memref.dealloc %[[CAST]] : memref<4xf32>
// CHECK-NEXT:    %[[CAST_0:.+]] = memref.cast %[[M]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:    memref.store %[[CAST_0]], %[[SLOT]][] : memref<memref<?xf32>>
// CHECK-NEXT:    return
func.func @casts_that_accesses_need(%u: memref<*xf32>, %m: memref<4xf32>, %slot: memref<memref<?xf32>>) {
  %ranked = memref.cast %u : memref<*xf32> to memref<4xf32>
  memref.dealloc %ranked : memref<4xf32>
  %stored = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.store %stored, %slot[] : memref<memref<?xf32>>
  return
}

// CHECK-LABEL: func.func @scope_without_allocations_is_inlined(
// CHECK-SAME:    %[[M:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[M]][] : memref<f32>
// CHECK-NEXT:    "test.after"() : () -> ()
// CHECK-NEXT:    return %[[V0]] : f32
func.func @scope_without_allocations_is_inlined(%m: memref<f32>) -> f32 {
  %0 = memref.alloca_scope -> (f32) {
    %x = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %x : f32
  }
  "test.after"() : () -> ()
  return %0 : f32
}

// CHECK-LABEL: func.func @only_the_last_allocating_scope_is_inlined(
// CHECK-NEXT:    memref.alloca_scope  {
// CHECK-NEXT:    "test.may_allocate"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca() : memref<f32>
// CHECK-NEXT:    "test.use"(%[[ALLOCA]]) : (memref<f32>) -> ()
// CHECK-NEXT:    return
func.func @only_the_last_allocating_scope_is_inlined() {
  memref.alloca_scope {
    "test.may_allocate"() : () -> ()
  }
  memref.alloca_scope {
    %0 = memref.alloca() : memref<f32>
    "test.use"(%0) : (memref<f32>) -> ()
  }
  return
}

// CHECK-LABEL: func.func @invariant_allocations_are_hoisted(
// CHECK-SAME:    %[[C:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca(%[[N]]) : memref<?xf32>
// CHECK-NEXT:    scf.if %[[C]] {
// CHECK-NEXT:    %[[V0:.+]] = "test.size"() : () -> index
// CHECK-NEXT:    memref.alloca_scope  {
// CHECK-NEXT:    %[[ALLOCA_0:.+]] = memref.alloca(%[[V0]]) : memref<?xf32>
// CHECK-NEXT:    "test.use"(%[[ALLOCA]], %[[ALLOCA_0]]) : (memref<?xf32>, memref<?xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @invariant_allocations_are_hoisted(%c: i1, %n: index) {
  scf.if %c {
    %m = "test.size"() : () -> index
    memref.alloca_scope {
      %invariant = memref.alloca(%n) : memref<?xf32>
      %variant = memref.alloca(%m) : memref<?xf32>
      "test.use"(%invariant, %variant) : (memref<?xf32>, memref<?xf32>) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @hoisting_would_extend_a_lifetime(
// CHECK-SAME:    %[[C:arg[0-9]+]]:
// CHECK-NEXT:    scf.if %[[C]] {
// CHECK-NEXT:    memref.alloca_scope  {
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca() : memref<f32>
// CHECK-NEXT:    "test.use"(%[[ALLOCA]]) : (memref<f32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.after"() : () -> ()
// CHECK-NEXT:    return
func.func @hoisting_would_extend_a_lifetime(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<f32>
      "test.use"(%0) : (memref<f32>) -> ()
    }
  }
  "test.after"() : () -> ()
  return
}

// CHECK-LABEL: func.func @allocation_leaves_an_unknown_region(
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca() : memref<f32>
// CHECK-NEXT:    "test.region"() ({
// CHECK-NEXT:    memref.alloca_scope  {
// CHECK-NEXT:    "test.use"(%[[ALLOCA]]) : (memref<f32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.end"() : () -> ()
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    return
func.func @allocation_leaves_an_unknown_region() {
  "test.region"() ({
    memref.alloca_scope {
      %0 = memref.alloca() : memref<f32>
      "test.use"(%0) : (memref<f32>) -> ()
    }
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: func.func @threads_keep_their_own_allocations(
// CHECK-SAME:    %[[C:arg[0-9]+]]:
// CHECK-NEXT:    scf.if %[[C]] {
// CHECK-NEXT:    memref.alloca_scope  {
// CHECK-NEXT:    scf.forall (%[[ARG1:.+]]) in (4) {
// CHECK-NEXT:    %[[ALLOCA:.+]] = memref.alloca() : memref<f32>
// CHECK-NEXT:    "test.use"(%[[ALLOCA]]) : (memref<f32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.may_allocate"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// DIFFERS: buffers/stack_of_a_thread
func.func @threads_keep_their_own_allocations(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      scf.forall (%i) in (4) {
        %0 = memref.alloca() : memref<f32>
        "test.use"(%0) : (memref<f32>) -> ()
      }
      "test.may_allocate"() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @load_of_constant_global_stays(
// CHECK-NEXT:    %[[V0:.+]] = memref.get_global @ones : memref<f32>
// CHECK-NEXT:    %[[V1:.+]] = memref.load %[[V0]][] : memref<f32>
// CHECK-NEXT:    return %[[V1]] : f32
func.func @load_of_constant_global_stays() -> f32 {
  %0 = memref.get_global @ones : memref<f32>
  %1 = memref.load %0[] : memref<f32>
  return %1 : f32
}

// CHECK: memref.global "private" constant @ones : memref<f32> = dense<1.000000e+00>
memref.global "private" constant @ones : memref<f32> = dense<1.0>
