// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @applications
// CHECK-SAME:    (%[[A:.+]]: index, %[[B:.+]]: index)
// CHECK-NEXT:    affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%[[A]])[%[[B]]] {tag}
// CHECK-NEXT:    affine.min affine_map<(d0) -> (d0, 4)>(%[[A]])
// CHECK-NEXT:    affine.max affine_map<()[s0] -> (s0, 0)>()[%[[B]]]
func.func @applications(%a: index, %b: index) {
  %0 = affine.apply affine_map<(i)[n] -> (i + n)>(%a)[%b] {tag}
  %1 = affine.min affine_map<(i) -> (i, 4)>(%a)[]
  %2 = affine.max affine_map<()[n] -> (n, 0)>()[%b]
  return
}

// CHECK-LABEL: @loop_bounds
// CHECK-SAME:    (%[[N:.+]]: index)
// CHECK-NEXT:    affine.for %[[I:.+]] = -2 to %[[N]] step 3 {
// CHECK-NEXT:      affine.for %{{.+}} = max affine_map<(d0) -> (d0, 0)>(%[[I]]) to affine_map<(d0) -> (d0 + 3)>(%[[I]]) {
// CHECK-NEXT:      } {inner}
// CHECK-NEXT:      affine.for %{{.+}} = 1 to %[[N]] {
func.func @loop_bounds(%n: index) {
  affine.for %i = -2 to %n step 3 {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i) -> (i + 3)>(%i) {
      affine.yield
    } {inner}
    affine.for %j = affine_map<() -> (1)>() to affine_map<()[n] -> (n)>()[%n] step 1 {}
  }
  return
}

// CHECK-LABEL: @carried_values
// CHECK:         affine.for %{{.+}} = 0 to 4 iter_args(%[[X:.+]] = %{{.+}}) -> (f32) {
// CHECK-NEXT:      affine.yield %[[X]] : f32
func.func @carried_values(%start: f32) -> f32 {
  %0 = affine.for %i = 0 to 4 iter_args(%x = %start) -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @parallel
// CHECK-SAME:    (%[[N:.+]]: index, %{{.+}}: f32)
// CHECK-NEXT:    affine.parallel (%[[I:.+]], %[[J:.+]]) = (0, max(%[[N]], 1)) to (symbol(%[[N]]), 8) step (1, 2) {
// CHECK-NEXT:      affine.parallel (%{{.+}}) = (%[[I]]) to (min(%[[I]] + 4, %[[J]])) reduce ("addf") -> (f32) {
func.func @parallel(%n: index, %x: f32) {
  affine.parallel (%i, %j) = (0, max(%n, 1)) to (symbol(%n), 8) step (1, 2) {
    %0 = affine.parallel (%k) = (%i) to (min(%i + 4, %j)) reduce ("addf") -> f32 {
      affine.yield %x : f32
    }
  }
  return
}

// CHECK-LABEL: @conditions
// CHECK-SAME:    (%[[N:.+]]: index)
// CHECK-NEXT:    affine.if affine_set<(d0) : (d0 >= 0)>(%[[N]]) {
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    affine.if affine_set<()[s0] : (s0 == 0)>()[%[[N]]] -> index {
// CHECK-NEXT:      affine.yield %[[N]] : index
// CHECK-NEXT:    } else {
func.func @conditions(%n: index) {
  affine.if affine_set<(i) : (i >= 0)>(%n) {} {tag}
  %0 = affine.if affine_set<()[n] : (n == 0)>()[%n] -> index {
    affine.yield %n : index
  } else {
    affine.yield %n : index
  }
  return
}

// CHECK-LABEL: @accesses
// CHECK-SAME:    (%[[M:.+]]: memref<8x8xf32>, %[[I:.+]]: index, %[[N:.+]]: index)
// CHECK-NEXT:    %[[X:.+]] = affine.load %[[M]][%[[I]] * 2 + symbol(%[[N]]), %[[I]] mod 4] : memref<8x8xf32>
// CHECK-NEXT:    affine.store %[[X]], %[[M]][0, -%[[N]] + 7] {tag} : memref<8x8xf32>
// CHECK-NEXT:    %[[V:.+]] = affine.vector_load %[[M]][%[[I]], 0] : memref<8x8xf32>, vector<4xf32>
// CHECK-NEXT:    affine.vector_store %[[V]], %[[M]][%[[I]], 0] : memref<8x8xf32>, vector<4xf32>
// CHECK-NEXT:    affine.prefetch %[[M]][%[[I]] + 1, 0], write, locality<2>, instr : memref<8x8xf32>
func.func @accesses(%m: memref<8x8xf32>, %i: index, %n: index) {
  %x = affine.load %m[symbol(%n) + 2 * %i, %i mod 4] : memref<8x8xf32>
  affine.store %x, %m[0, 7 - %n] {tag} : memref<8x8xf32>
  %v = affine.vector_load %m[%i, 0] : memref<8x8xf32>, vector<4xf32>
  affine.vector_store %v, %m[%i, 0] : memref<8x8xf32>, vector<4xf32>
  affine.prefetch %m[%i + 1, 0], write, locality<2>, instr : memref<8x8xf32>
  return
}

// CHECK-LABEL: @transfers
// CHECK-SAME:    (%[[A:.+]]: memref<8xf32>, %[[B:.+]]: memref<8xf32, 1>, %[[T:.+]]: memref<1xi32>, %[[N:.+]]: index)
// CHECK-NEXT:    affine.dma_start %[[A]][%[[N]] + 1], %[[B]][0], %[[T]][0], %[[N]], %[[N]], %[[N]] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
// CHECK-NEXT:    affine.dma_wait %[[T]][0], %[[N]] : memref<1xi32>
func.func @transfers(%a: memref<8xf32>, %b: memref<8xf32, 1>, %t: memref<1xi32>, %n: index) {
  affine.dma_start %a[%n + 1], %b[0], %t[0], %n, %n, %n : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %t[0], %n : memref<1xi32>
  return
}

// CHECK-LABEL: @digits
// CHECK-SAME:    (%[[N:.+]]: index)
// CHECK:         %[[D:.+]]:3 = affine.delinearize_index %[[N]] into (%[[N]], 4) : index, index, index
// CHECK-NEXT:    affine.linearize_index disjoint [%[[D]]#1, %[[D]]#2] by (%[[N]], 4) : index
// CHECK-NEXT:    affine.load %{{.+}}[%[[D]]#1]
func.func @digits(%n: index) {
  %m = memref.alloc() : memref<8xf32>
  %d:3 = affine.delinearize_index %n into (%n, 4) : index, index, index
  %0 = affine.linearize_index disjoint [%d#1, %d#2] by (%n, 4) : index
  %1 = affine.load %m[%d#1] : memref<8xf32>
  return
}

// CHECK-LABEL: @symbols_defined_in_a_loop
// CHECK-COUNT-3: affine.for
func.func @symbols_defined_in_a_loop(%n: index) {
  affine.for %i = 0 to 4 {
    %twice = arith.addi %n, %n : index
    affine.for %j = 0 to %twice {}
    %zero = arith.constant 0 : index
    %buffer = memref.alloc(%n) : memref<?xf32>
    %size = memref.dim %buffer, %zero : memref<?xf32>
    affine.for %j = 0 to %size {}
  }
  return
}
