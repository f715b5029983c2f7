// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @true_assertion(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    cf.assert %[[ARG0]], "may fail"
// CHECK-NEXT:    return
func.func @true_assertion(%c: i1) {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.assert %c, "may fail"
  return
}

// CHECK-LABEL: func.func @only_successor_merges(
// CHECK-SAME:      %[[ARG0:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG0]] : f32
func.func @only_successor_merges(%x: f32) -> f32 {
  cf.br ^a(%x : f32)
^a(%v: f32):
  return %v : f32
}

// CHECK-LABEL: func.func @forwarding_blocks_are_skipped(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) -> f32 {
// CHECK-NEXT:    cf.cond_br %[[ARG0]] weights([1, 9]), ^bb2(%[[ARG1]] : f32), ^bb1
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    cf.br ^bb2(%[[ARG2]] : f32)
// CHECK-NEXT:  ^bb2(%[[V0:.+]]: f32):
// CHECK-NEXT:    return %[[V0]] : f32
func.func @forwarding_blocks_are_skipped(%c: i1, %x: f32, %y: f32) -> f32 {
  cf.cond_br %c weights([1, 9]), ^a(%x : f32), ^b
^a(%v: f32):
  cf.br ^end(%v : f32)
^b:
  "t.a"() : () -> ()
  cf.br ^a(%y : f32)
^end(%w: f32):
  return %w : f32
}

// CHECK-LABEL: func.func @endless_loop_stays(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.br ^bb1
func.func @endless_loop_stays(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
^unreachable:
  return
}

// CHECK-LABEL: func.func @constant_condition(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG1]] : f32
func.func @constant_condition(%x: f32, %y: f32) -> f32 {
  %false = arith.constant false
  cf.cond_br %false, ^a, ^b
^a:
  return %x : f32
^b:
  return %y : f32
}

// CHECK-LABEL: func.func @equal_destinations_select(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = arith.select %[[ARG0]], %[[ARG1]], %[[ARG2]] : f32
// CHECK-NEXT:    return %[[V0]] : f32
func.func @equal_destinations_select(%c: i1, %x: f32, %y: f32) -> f32 {
  cf.cond_br %c, ^a(%x : f32), ^a(%y : f32)
^a(%v: f32):
  return %v : f32
}

// CHECK-LABEL: func.func @earlier_decision_repeats(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    "t.b"() : () -> ()
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @earlier_decision_repeats(%c: i1) {
  cf.cond_br %c, ^a, ^end
^a:
  "t.a"() : () -> ()
  cf.cond_br %c, ^b, ^end
^b:
  "t.b"() : () -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func @condition_is_known_in_destinations(
// CHECK-SAME:      %[[ARG0:.+]]: i1) -> i1 {
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    return %[[TRUE]] : i1
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return %[[FALSE]] : i1
func.func @condition_is_known_in_destinations(%c: i1) -> i1 {
  cf.cond_br %c, ^a, ^b
^a:
  return %c : i1
^b:
  return %c : i1
}

// CHECK-LABEL: func.func @unreachable_destination(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    return
func.func @unreachable_destination(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  ub.unreachable
^b:
  "t.a"() : () -> ()
  return
}

// CHECK-LABEL: func.func @cases_like_the_default(
// CHECK-SAME:      %[[ARG0:.+]]: i32) {
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    return
func.func @cases_like_the_default(%i: i32) {
  cf.switch %i : i32, [default: ^a, 1: ^a]
^a:
  "t.a"() : () -> ()
  return
}

// CHECK-LABEL: func.func @constant_flag(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG1]] : f32
func.func @constant_flag(%x: f32, %y: f32) -> f32 {
  %flag = arith.constant -1 : i32
  cf.switch %flag : i32, [default: ^a, -1: ^b]
^a:
  return %x : f32
^b:
  return %y : f32
}

// CHECK-LABEL: func.func @forwarding_cases_are_skipped(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) -> f32 {
// CHECK-NEXT:    cf.switch %[[ARG2]] : i32, [
// CHECK-NEXT:      default: ^bb1(%[[ARG0]] : f32),
// CHECK-NEXT:      1: ^bb1(%[[ARG1]] : f32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%[[V0:.+]]: f32):
// CHECK-NEXT:    return %[[V0]] : f32
func.func @forwarding_cases_are_skipped(%x: f32, %y: f32, %i: i32) -> f32 {
  cf.switch %i : i32, [default: ^a, 1: ^end(%y : f32)]
^a:
  cf.br ^end(%x : f32)
^end(%v: f32):
  return %v : f32
}

// CHECK-LABEL: func.func @flag_is_known_after_a_case(
// CHECK-SAME:      %[[ARG0:.+]]: i32) {
// CHECK-NEXT:    cf.switch %[[ARG0]] : i32, [
// CHECK-NEXT:      default: ^bb2,
// CHECK-NEXT:      1: ^bb1
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    "t.b"() : () -> ()
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @flag_is_known_after_a_case(%i: i32) {
  cf.switch %i : i32, [default: ^end, 1: ^a]
^a:
  "t.a"() : () -> ()
  cf.switch %i : i32, [default: ^end, 1: ^b]
^b:
  "t.b"() : () -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func @cases_are_excluded_after_the_default(
// CHECK-SAME:      %[[ARG0:.+]]: i32) {
// CHECK-NEXT:    cf.switch %[[ARG0]] : i32, [
// CHECK-NEXT:      default: ^bb1,
// CHECK-NEXT:      1: ^bb3
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    cf.switch %[[ARG0]] : i32, [
// CHECK-NEXT:      default: ^bb3,
// CHECK-NEXT:      2: ^bb2
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    "t.b"() : () -> ()
// CHECK-NEXT:    cf.br ^bb3
// CHECK-NEXT:  ^bb3:
// CHECK-NEXT:    return
func.func @cases_are_excluded_after_the_default(%i: i32) {
  cf.switch %i : i32, [default: ^a, 1: ^end]
^a:
  "t.a"() : () -> ()
  cf.switch %i : i32, [default: ^end, 1: ^b, 2: ^b]
^b:
  "t.b"() : () -> ()
  cf.br ^end
^end:
  return
}
