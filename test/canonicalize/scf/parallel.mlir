// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @dim_of_result(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<?xf32>, %[[ARG2:.+]]: tensor<1xf32>) -> index {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
func.func @dim_of_result(%n: index, %t: tensor<?xf32>, %s1: tensor<1xf32>) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%k) in (%n) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r, %c0 : tensor<?xf32>
  return %size : index
}

// CHECK-LABEL: func.func @constant_bounds_become_static() {
// CHECK-NEXT:    scf.forall (%[[ARG0:.+]]) = (2) to (8) step (2) {
// CHECK-NEXT:      "t.use"(%[[ARG0]]) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @constant_bounds_become_static() {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.forall (%k) = (%c2) to (%c8) step (%c2) {
    "t.use"(%k) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @cast_moves_out_of_the_loop(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<4xf32>, %[[ARG1:.+]]: tensor<1xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG2:.+]]) in (4) shared_outs(%[[ARG3:.+]] = %[[ARG0]]) -> (tensor<4xf32>) {
// CHECK-NEXT:      %[[CAST_0:.+]] = tensor.cast %[[ARG3]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:      "t.use"(%[[CAST_0]]) : (tensor<?xf32>) -> ()
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG1]] into %[[ARG3]]{{\[}}%[[ARG2]]{{\]}} [1] [1] : tensor<1xf32> into tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[V0]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?xf32>
func.func @cast_moves_out_of_the_loop(%s4: tensor<4xf32>, %s1: tensor<1xf32>) -> tensor<?xf32> {
  %p = tensor.cast %s4 : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%k) in (4) shared_outs(%o = %p) -> tensor<?xf32> {
    "t.use"(%o) : (tensor<?xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @uncast_outputs_keep_their_writes(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>, %[[ARG1:.+]]: tensor<4xf32>, %[[ARG2:.+]]: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]]:2 = scf.forall (%[[ARG3:.+]]) in (4) shared_outs(%[[ARG4:.+]] = %[[ARG1]], %[[ARG5:.+]] = %[[ARG0]]) -> (tensor<4xf32>, tensor<?xf32>) {
// CHECK-NEXT:      %[[V1:.+]] = "t.make"() : () -> tensor<1xf32>
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[V1]] into %[[ARG5]]{{\[}}%[[ARG3]]{{\]}} [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG2]] into %[[ARG4]]{{\[}}%[[ARG3]]{{\]}} [1] [1] : tensor<1xf32> into tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[V0]]#0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]], %[[V0]]#1 : tensor<?xf32>, tensor<?xf32>
// DIFFERS: control_flow/forall_destinations
func.func @uncast_outputs_keep_their_writes(%t: tensor<?xf32>, %s4: tensor<4xf32>, %s1: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %p = tensor.cast %s4 : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%k) in (4) shared_outs(%o = %p, %u = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    %a = "t.make"() : () -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %u[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %s1 into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @cast_stays_if_a_write_would_not_fit(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<4xf32>, %[[ARG2:.+]]: tensor<1xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[ARG1]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) in (%[[ARG0]]) shared_outs(%[[ARG4:.+]] = %[[CAST]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG2]] into %[[ARG4]][9] [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<?xf32>
// DIFFERS: control_flow/forall_destinations
func.func @cast_stays_if_a_write_would_not_fit(%n: index, %s4: tensor<4xf32>, %s1: tensor<1xf32>) -> tensor<?xf32> {
  %p = tensor.cast %s4 : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%k) in (%n) shared_outs(%o = %p) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %o[9] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @idle_outputs_are_dropped(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<?xf32>, %[[ARG2:.+]]: tensor<?xf32>, %[[ARG3:.+]]: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG4:.+]]) in (%[[ARG0]]) shared_outs(%[[ARG5:.+]] = %[[ARG2]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      "t.use"(%[[ARG1]], %[[ARG2]]) : (tensor<?xf32>, tensor<?xf32>) -> ()
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG3]] into %[[ARG5]]{{\[}}%[[ARG4]]{{\]}} [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return %[[ARG1]], %[[V0]] : tensor<?xf32>, tensor<?xf32>
func.func @idle_outputs_are_dropped(%n: index, %t: tensor<?xf32>, %t2: tensor<?xf32>, %s1: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %r:3 = scf.forall (%k) in (%n) shared_outs(%unwritten = %t, %unused = %t2, %o = %t2) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
    "t.use"(%unwritten, %unused) : (tensor<?xf32>, tensor<?xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %unused[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %s1 into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  } {tag}
  return %r#0, %r#2 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @write_from_an_idle_output_stays(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<?xf32>, %[[ARG2:.+]]: tensor<1xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) in (%[[ARG0]]) shared_outs(%[[ARG4:.+]] = %[[ARG1]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG2]] into %[[ARG4]]{{\[}}%[[ARG3]]{{\]}} [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<?xf32>
// DIFFERS: control_flow/forall_destinations
func.func @write_from_an_idle_output_stays(%n: index, %t: tensor<?xf32>, %s1: tensor<1xf32>) -> tensor<?xf32> {
  %r:2 = scf.forall (%k) in (%n) shared_outs(%unused = %s1, %o = %t) -> (tensor<1xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %unused into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @forall_without_iterations(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    return
func.func @forall_without_iterations(%n: index) {
  scf.forall (%k, %l) in (%n, 0) {
    "t.a"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @single_iteration_dimension_is_dropped(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    scf.forall (%[[ARG1:.+]]) in (%[[ARG0]]) {
// CHECK-NEXT:      "t.use"(%[[C3]], %[[ARG1]]) : (index, index) -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @single_iteration_dimension_is_dropped(%n: index) {
  scf.forall (%k, %l) = (3, 0) to (5, %n) step (2, 1) {
    "t.use"(%k, %l) : (index, index) -> ()
  } {tag}
  return
}

// CHECK-LABEL: func.func @mapped_dimension_stays() {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    scf.forall (%[[ARG0:.+]]) in (1) {
// CHECK-NEXT:      "t.use"(%[[C0]]) : (index) -> ()
// CHECK-NEXT:    } {mapping = [#gpu.thread<x>]}
// CHECK-NEXT:    return
func.func @mapped_dimension_stays() {
  scf.forall (%k) in (1) {
    "t.use"(%k) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}

// CHECK-LABEL: func.func @inlined_writes_go_to_their_own_outputs(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>, %[[ARG1:.+]]: tensor<?xf32>, %[[ARG2:.+]]: tensor<4xf32>, %[[ARG3:.+]]: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG3]] into %[[ARG1]][0] [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_0:.+]] = tensor.insert_slice %[[ARG2]] into %[[ARG0]][0] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE_0]], %[[INSERTED_SLICE]] : tensor<?xf32>, tensor<?xf32>
// DIFFERS: control_flow/forall_destinations
func.func @inlined_writes_go_to_their_own_outputs(%t: tensor<?xf32>, %t2: tensor<?xf32>, %s4: tensor<4xf32>, %s1: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %r:2 = scf.forall (%k) in (1) shared_outs(%o = %t, %u = %t2) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %u[0] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %s4 into %o[0] [4] [1] : tensor<4xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @inlined_writes_to_one_output_accumulate(
// CHECK-SAME:      %[[ARG0:.+]]: tensor<?xf32>, %[[ARG1:.+]]: tensor<4xf32>, %[[ARG2:.+]]: tensor<1xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG2]] into %[[ARG0]][0] [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_0:.+]] = tensor.insert_slice %[[ARG1]] into %[[INSERTED_SLICE]][1] [4] [1] : tensor<4xf32> into tensor<?xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE_0]] : tensor<?xf32>
// DIFFERS: control_flow/forall_destinations
func.func @inlined_writes_to_one_output_accumulate(%t: tensor<?xf32>, %s4: tensor<4xf32>, %s1: tensor<1xf32>) -> tensor<?xf32> {
  %r = scf.forall (%k) in (1) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %o[0] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %s4 into %o[1] [4] [1] : tensor<4xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @parallel_without_iterations(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    return
func.func @parallel_without_iterations(%n: index) {
  scf.parallel (%k) = (%n) to (%n) step (%n) {
    "t.a"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @parallel_dimension_is_dropped(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.parallel (%[[ARG1:.+]]) = (%[[C0]]) to (%[[ARG0]]) step (%[[C1]]) {
// CHECK-NEXT:      "t.use"(%[[C0]], %[[ARG1]]) : (index, index) -> ()
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @parallel_dimension_is_dropped(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%k, %l) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    "t.use"(%k, %l) : (index, index) -> ()
  } {tag}
  return
}

// CHECK-LABEL: func.func @single_iteration_reduces_once(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = arith.addf %[[ARG0]], %[[ARG1]] : f32
// CHECK-NEXT:    return %[[V0]] : f32
func.func @single_iteration_reduces_once(%x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%k) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    scf.reduce(%y : f32) {
    ^bb0(%a: f32, %b: f32):
      %p = arith.addf %a, %b : f32
      scf.reduce.return %p : f32
    }
  }
  return %r : f32
}

// CHECK-LABEL: func.func @nested_loops_merge(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.parallel (%[[ARG1:.+]], %[[ARG2:.+]]) = (%[[C0]], %[[C1]]) to (%[[ARG0]], %[[ARG0]]) step (%[[C1]], %[[C1]]) {
// CHECK-NEXT:      "t.use"(%[[ARG1]], %[[ARG2]]) : (index, index) -> ()
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @nested_loops_merge(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%k) = (%c0) to (%n) step (%c1) {
    scf.parallel (%l) = (%c1) to (%n) step (%c1) {
      "t.use"(%k, %l) : (index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @triangular_loops_stay(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.parallel (%[[ARG1:.+]]) = (%[[C0]]) to (%[[ARG0]]) step (%[[C1]]) {
// CHECK-NEXT:      scf.parallel (%[[ARG2:.+]]) = (%[[C0]]) to (%[[ARG1]]) step (%[[C1]]) {
// CHECK-NEXT:        "t.use"(%[[ARG1]], %[[ARG2]]) : (index, index) -> ()
// CHECK-NEXT:        scf.reduce
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @triangular_loops_stay(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%k) = (%c0) to (%n) step (%c1) {
    scf.parallel (%l) = (%c0) to (%k) step (%c1) {
      "t.use"(%k, %l) : (index, index) -> ()
    }
  }
  return
}
