// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-op-generic | pyopt --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @for_without_results(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    scf.for %[[ARG1:.+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT:      "t.body"() : () -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @for_without_results(%n: index) {
  scf.for %k = %n to %n step %n {
    "t.body"() : () -> ()
  } {tag}
  return
}

// CHECK-LABEL: func.func @unsigned_for_with_results(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) {
// CHECK-NEXT:    %[[V0:.+]]:2 = scf.for unsigned %[[ARG3:.+]] = %[[ARG2]] to %[[ARG2]] step %[[ARG2]] iter_args(%[[ARG4:.+]] = %[[ARG1]], %[[ARG5:.+]] = %[[ARG0]]) -> (f32, i1)  : i32 {
// CHECK-NEXT:      scf.yield %[[ARG4]], %[[ARG5]] : f32, i1
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @unsigned_for_with_results(%c: i1, %x: f32, %i: i32) {
  %r:2 = scf.for unsigned %k = %i to %i step %i iter_args(%a = %x, %b = %c) -> (f32, i1) : i32 {
    scf.yield %a, %b : f32, i1
  }
  return
}

// CHECK-LABEL: func.func @if_with_and_without_else(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.then"() : () -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    %[[V0:.+]] = scf.if %[[ARG0]] -> (f32) {
// CHECK-NEXT:      scf.yield %[[ARG1]] : f32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG2]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @if_with_and_without_else(%c: i1, %x: f32, %y: f32) {
  scf.if %c {
    "t.then"() : () -> ()
  } {tag}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %y : f32
  }
  return
}

// CHECK-LABEL: func.func @while_changes_types(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) {
// CHECK-NEXT:    %[[V0:.+]] = scf.while (%[[ARG3:.+]] = %[[ARG1]]) : (f32) -> i32 {
// CHECK-NEXT:      scf.condition(%[[ARG0]]) {tag} %[[ARG2]] : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: i32):
// CHECK-NEXT:      scf.yield %[[ARG1]] : f32
// CHECK-NEXT:    } attributes {tag}
// CHECK-NEXT:    return
func.func @while_changes_types(%c: i1, %x: f32, %i: i32) {
  %r = scf.while (%a = %x) : (f32) -> i32 {
    scf.condition(%c) {tag} %i : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %x : f32
  } attributes {tag}
  return
}

// CHECK-LABEL: func.func @index_switch(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) {
// CHECK-NEXT:    %[[V0:.+]] = scf.index_switch %[[ARG0]] {tag} -> f32
// CHECK-NEXT:    case -2 {
// CHECK-NEXT:      scf.yield %[[ARG1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    default {
// CHECK-NEXT:      scf.yield %[[ARG2]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.index_switch %[[ARG0]]
// CHECK-NEXT:    default {
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @index_switch(%n: index, %x: f32, %y: f32) {
  %r = scf.index_switch %n {tag} -> f32 case -2 {
    scf.yield %x : f32
  } default {
    scf.yield %y : f32
  }
  scf.index_switch %n default {
  }
  return
}

// CHECK-LABEL: func.func @execute_region(
// CHECK-SAME:      %[[ARG0:.+]]: f32) {
// CHECK-NEXT:    %[[V0:.+]] = scf.execute_region -> f32 no_inline {
// CHECK-NEXT:      cf.br ^bb1
// CHECK-NEXT:    ^bb1:
// CHECK-NEXT:      scf.yield %[[ARG0]] : f32
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @execute_region(%x: f32) {
  %r = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  } {tag}
  return
}

// CHECK-LABEL: func.func @normalized_forall(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    scf.forall (%[[ARG1:.+]], %[[ARG2:.+]]) in (%[[ARG0]], 4) {
// CHECK-NEXT:    } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
// CHECK-NEXT:    return
func.func @normalized_forall(%n: index) {
  scf.forall (%k, %l) = (0, 0) to (%n, 4) step (1, 1) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}

// CHECK-LABEL: func.func @forall_with_outputs(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<?xf32>, %[[ARG2:.+]]: tensor<1xf32>) {
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) = (1) to (%[[ARG0]]) step (2) shared_outs(%[[ARG4:.+]] = %[[ARG1]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG2]] into %[[ARG4]]{{\[}}%[[ARG3]]{{\]}} [1] [1] : tensor<1xf32> into tensor<?xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @forall_with_outputs(%n: index, %t: tensor<?xf32>, %s1: tensor<1xf32>) {
  %r = scf.forall (%k) = (1) to (%n) step (2) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s1 into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @parallel_without_reductions(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    scf.parallel (%[[ARG1:.+]], %[[ARG2:.+]]) = (%[[ARG0]], %[[ARG0]]) to (%[[ARG0]], %[[ARG0]]) step (%[[ARG0]], %[[ARG0]]) {
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @parallel_without_reductions(%n: index) {
  scf.parallel (%k, %l) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  return
}

// CHECK-LABEL: func.func @parallel_with_reductions(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) {
// CHECK-NEXT:    %[[V0:.+]]:2 = scf.parallel (%[[ARG3:.+]]) = (%[[ARG0]]) to (%[[ARG0]]) step (%[[ARG0]]) init (%[[ARG1]], %[[ARG2]]) -> (f32, i32) {
// CHECK-NEXT:      scf.reduce(%[[ARG1]], %[[ARG2]] : f32, i32) {
// CHECK-NEXT:      ^bb0(%[[ARG4:.+]]: f32, %[[ARG5:.+]]: f32):
// CHECK-NEXT:        scf.reduce.return %[[ARG4]] : f32
// CHECK-NEXT:      }, {
// CHECK-NEXT:      ^bb0(%[[ARG4:.+]]: i32, %[[ARG5:.+]]: i32):
// CHECK-NEXT:        scf.reduce.return %[[ARG5]] : i32
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @parallel_with_reductions(%n: index, %x: f32, %i: i32) {
  %r:2 = scf.parallel (%k) = (%n) to (%n) step (%n) init (%x, %i) -> (f32, i32) {
    scf.reduce(%x, %i : f32, i32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
  }
  return
}
