// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @values_that_only_circulate(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.for %[[ARG2:.+]] = %[[C0]] to %[[ARG0]] step %[[C1]] {
// CHECK-NEXT:      "t.use"(%[[ARG1]]) : (f32) -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return %[[ARG1]] : f32
func.func @values_that_only_circulate(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (f32, f32) {
    "t.use"(%a) : (f32) -> ()
    scf.yield %b, %a : f32, f32
  } {tag}
  return %r#1 : f32
}

// CHECK-LABEL: func.func @different_values_keep_circulating(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:.+]]:2 = scf.for %[[ARG3:.+]] = %[[C0]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG4:.+]] = %[[ARG1]], %[[ARG5:.+]] = %[[ARG2]]) -> (f32, f32) {
// CHECK-NEXT:      scf.yield %[[ARG5]], %[[ARG4]] : f32, f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]]#1 : f32
func.func @different_values_keep_circulating(%n: index, %x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    scf.yield %b, %a : f32, f32
  }
  return %r#1 : f32
}

// CHECK-LABEL: func.func @duplicates_merge(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32) -> (f32, f32) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:.+]] = scf.for %[[ARG2:.+]] = %[[C0]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG3:.+]] = %[[ARG1]]) -> (f32) {
// CHECK-NEXT:      %[[V1:.+]] = arith.addf %[[ARG3]], %[[ARG3]] : f32
// CHECK-NEXT:      scf.yield %[[V1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]], %[[V0]] : f32, f32
func.func @duplicates_merge(%n: index, %x: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (f32, f32) {
    %p = arith.addf %a, %b : f32
    scf.yield %p, %p : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

// CHECK-LABEL: func.func @while_drops_unused_inputs(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = scf.while (%[[ARG3:.+]] = %[[ARG1]]) : (f32) -> f32 {
// CHECK-NEXT:      %[[V1:.+]] = "t.make"() : () -> i32
// CHECK-NEXT:      scf.condition(%[[ARG0]]) %[[ARG3]] : f32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: f32):
// CHECK-NEXT:      %[[V1:.+]] = arith.addf %[[ARG3]], %[[ARG3]] : f32
// CHECK-NEXT:      scf.yield %[[V1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : f32
func.func @while_drops_unused_inputs(%c: i1, %x: f32, %i: i32) -> f32 {
  %r:2 = scf.while (%a = %x, %b = %i) : (f32, i32) -> (i32, f32) {
    %p = "t.make"() : () -> i32
    scf.condition(%c) %p, %a : i32, f32
  } do {
  ^bb0(%e: i32, %f: f32):
    %q = arith.addf %f, %f : f32
    scf.yield %q, %e : f32, i32
  }
  return %r#1 : f32
}

// CHECK-LABEL: func.func @switch_yields_one_outer_value(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    scf.index_switch %[[ARG0]]
// CHECK-NEXT:    case 0 {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    default {
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[ARG1]] : f32
func.func @switch_yields_one_outer_value(%n: index, %x: f32) -> f32 {
  %r = scf.index_switch %n -> f32 case 0 {
    "t.a"() : () -> ()
    scf.yield %x : f32
  } default {
    scf.yield %x : f32
  }
  return %r : f32
}
