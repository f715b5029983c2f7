// RUN: pyopt %s --split-input-file --syntax=22 | FileCheck %s --check-prefix=NEW
// DIFFERS: syntax/old_releases
// RUN: pyopt %s --split-input-file | FileCheck %s --check-prefix=OLD

// NEW-LABEL: func.func @reductions_become_one_terminator
// NEW:         scf.reduce(%{{.*}}, %{{.*}} : f32, index) {
// NEW:           arith.addf
// NEW:         }, {
// NEW:           arith.muli
// NEW-NOT:     scf.yield
// OLD-LABEL: func.func @reductions_become_one_terminator
// OLD:         scf.reduce(%{{.*}}) : f32 {
// OLD:         scf.reduce(%{{.*}}) : index {
// OLD:         scf.yield
func.func @reductions_become_one_terminator(%n: index, %x: f32) -> (f32, index) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
    scf.reduce(%i) : index {
    ^bb0(%a: index, %b: index):
      %product = arith.muli %a, %b : index
      scf.reduce.return %product : index
    }
  }
  return %r#0, %r#1 : f32, index
}

// -----

// NEW-LABEL: func.func @threads_come_to_share_their_outputs
// NEW-SAME:    %[[WHOLE:[a-z0-9]+]]: tensor<?xf32>
// NEW-NEXT:    scf.forall {{.*}} shared_outs(%[[SHARED:.+]] = %[[WHOLE]])
// NEW-NEXT:      scf.forall.in_parallel
// NEW-NEXT:        into %[[SHARED]][
// OLD-LABEL: func.func @threads_come_to_share_their_outputs
// OLD-SAME:    %[[WHOLE:[a-z0-9]+]]: tensor<?xf32>
// OLD-NEXT:    scf.foreach_thread (%{{.*}}) in (%{{.*}}) -> (tensor<?xf32>) {
// OLD-NEXT:      scf.foreach_thread.perform_concurrently
// OLD-NEXT:        into %[[WHOLE]][
func.func @threads_come_to_share_their_outputs(%n: index, %one: tensor<1xf32>, %t: tensor<?xf32>) {
  %r = scf.foreach_thread (%i) in (%n) -> (tensor<?xf32>) {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %one into %t[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return
}

// -----

// NEW-LABEL: func.func @kinds_had_shorter_names
// NEW-NEXT:    reduce ("minimumf")
// NEW-NEXT:      memref.atomic_rmw maximumf
// OLD-LABEL: func.func @kinds_had_shorter_names
// OLD-NEXT:    reduce ("minf")
// OLD-NEXT:      memref.atomic_rmw maxf
func.func @kinds_had_shorter_names(%m: memref<f32>, %x: f32) -> f32 {
  %least = affine.parallel (%i) = (0) to (4) reduce ("minf") -> (f32) {
    %old = memref.atomic_rmw maxf %x, %m[] : (f32, memref<f32>) -> f32
    affine.yield %old : f32
  }
  return %least : f32
}
