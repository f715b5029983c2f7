// RUN: pyopt %s --scf-for-loop-canonicalization --mlir-print-local-scope --verify-semantics | FileCheck %s

memref.global @total : memref<index> = dense<0>

func.func private @use(%term: index) {
  %total = memref.get_global @total : memref<index>
  %old = memref.load %total[] : memref<index>
  %doubled = arith.addi %old, %old : index
  %new = arith.addi %doubled, %term : index
  memref.store %new, %total[] : memref<index>
  return
}

// CHECK-LABEL: @full_tiles
// CHECK-DAG:     %[[FOUR:.+]] = arith.constant 4 : index
// CHECK-DAG:     %[[NEGATED:.+]] = arith.constant -4 : index
// CHECK:         call @use(%[[FOUR]])
// CHECK-NEXT:    call @use(%[[NEGATED]])
func.func @full_tiles() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c0 to %c12 step %c4 {
    %0 = affine.min affine_map<(i) -> (4, 12 - i)>(%i)
    %1 = affine.max affine_map<(i)[n] -> (-4, i - n)>(%i)[%c12]
    func.call @use(%0) : (index) -> ()
    func.call @use(%1) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @partial_tile_stays
// CHECK:         affine.min
func.func @partial_tile_stays() {
  scf.forall (%i) = (0) to (10) step (4) {
    %0 = affine.min affine_map<(i) -> (4, 10 - i)>(%i)
    func.call @use(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @symbolic_winner
// CHECK:         scf.forall (%[[I:.+]]) in
// CHECK-NEXT:      affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
func.func @symbolic_winner(%n: index) {
  scf.forall (%i) in (%n) {
    %0 = affine.min affine_map<(i)[n] -> (n, i + 1)>(%i)[%n]
    func.call @use(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @unknown_step_stays
// CHECK:         affine.min
func.func @unknown_step_stays(%step: index) {
  scf.forall (%i) = (0) to (8) step (%step) {
    %0 = affine.min affine_map<(i) -> (4, 8 - i)>(%i)
    func.call @use(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @sizes_come_from_the_init
// CHECK-SAME:    (%[[T:.+]]: tensor<?xf32>, %{{.+}}: tensor<1xf32>, %{{.+}}: index)
// CHECK-COUNT-2: tensor.dim %[[T]],
func.func @sizes_come_from_the_init(%t: tensor<?xf32>, %part: tensor<1xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = scf.for %i = %c0 to %n step %n iter_args(%a = %t) -> tensor<?xf32> {
    %size = tensor.dim %a, %c0 : tensor<?xf32>
    func.call @use(%size) : (index) -> ()
    %next = tensor.insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @changing_shape_stays
// CHECK:         %[[LOOP:.+]] = scf.for
// CHECK:         tensor.dim %[[LOOP]],
func.func @changing_shape_stays(%t: tensor<?xf32>, %other: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = scf.for %i = %c0 to %n step %n iter_args(%a = %t) -> tensor<?xf32> {
    scf.yield %other : tensor<?xf32>
  }
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}
