// RUN: pyopt %s -lower-affine --verify-semantics | FileCheck %s
// RUN: pyopt %s -lower-affine | not grep "affine[.]"

// CHECK-LABEL: func.func @quotients_round_as_affine_maps_do
// CHECK:         %[[REST:.+]] = arith.remsi
// CHECK:         arith.cmpi slt, %[[REST]]
// CHECK-COUNT-2: arith.divsi
func.func @quotients_round_as_affine_maps_do(%x: index) -> (index, index, index) {
  %0 = affine.apply affine_map<(i) -> (i mod 3)>(%x)
  %1 = affine.apply affine_map<(i) -> (i floordiv 3)>(%x)
  %2 = affine.apply affine_map<(i) -> (i ceildiv 3)>(%x)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @bounds_become_extrema
// CHECK:         %[[START:.+]] = arith.maxsi
// CHECK:         %[[END:.+]] = arith.minsi
// CHECK:         scf.for %{{.+}} = %[[START]] to %[[END]] step %c2{{.*}} iter_args
func.func @bounds_become_extrema(%n: index) -> index {
  %0 = affine.for %i = max affine_map<()[n] -> (n - 9, 1)>()[%n] to min affine_map<()[n] -> (n, 8)>()[%n]
      step 2 iter_args(%sum = %n) -> index {
    %1 = arith.addi %sum, %i : index
    affine.yield %1 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @all_constraints_must_hold
// CHECK:         %[[A:.+]] = arith.cmpi sge
// CHECK:         %[[B:.+]] = arith.cmpi eq
// CHECK:         %[[BOTH:.+]] = arith.andi %[[A]], %[[B]]
// CHECK:         scf.if %[[BOTH]] -> (index)
func.func @all_constraints_must_hold(%x: index, %y: index) -> index {
  %0 = affine.if affine_set<(i, j) : (i - j >= 0, i mod 2 == 0)>(%x, %y) -> index {
    affine.yield %x : index
  } else {
    affine.yield %y : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @reductions_start_from_their_identities
// CHECK-DAG:     %[[ONE:.+]] = arith.constant 1 : i32
// CHECK-DAG:     %[[LEAST:.+]] = arith.constant 0xFF800000 : f32
// CHECK:         scf.parallel {{.*}} init (%[[ONE]], %[[LEAST]])
// CHECK:         scf.reduce(
// CHECK:           arith.muli
// CHECK:           arith.maximumf
func.func @reductions_start_from_their_identities(%a: memref<3xi32>, %b: memref<3xf32>) -> (i32, f32) {
  %0:2 = affine.parallel (%i) = (0) to (3) reduce ("muli", "maximumf") -> (i32, f32) {
    %x = affine.load %a[%i] : memref<3xi32>
    %y = affine.load %b[%i] : memref<3xf32>
    affine.yield %x, %y : i32, f32
  }
  return %0#0, %0#1 : i32, f32
}

// CHECK-LABEL: func.func @accesses_keep_their_hints
// CHECK:         memref.prefetch %{{.+}}[%{{.+}}], read, locality<3>, data
// CHECK:         %[[LANES:.+]] = vector.load %{{.+}} : memref<8xf32>, vector<4xf32>
// CHECK:         vector.store %[[LANES]]
func.func @accesses_keep_their_hints(%a: memref<8xf32>) {
  affine.prefetch %a[4], read, locality<3>, data : memref<8xf32>
  %0 = affine.vector_load %a[1] : memref<8xf32>, vector<4xf32>
  affine.vector_store %0, %a[3] : memref<8xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: func.func @transfers
// CHECK:         memref.dma_start
// CHECK:         memref.dma_wait
func.func @transfers(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>) {
  %count = arith.constant 4 : index
  affine.dma_start %a[1], %b[2], %tag[0], %count : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %count : memref<1xi32>
  return
}
