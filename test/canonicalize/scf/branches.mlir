// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @negated_condition_swaps_branches(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.b"() : () -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @negated_condition_swaps_branches(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "t.a"() : () -> ()
  } else {
    "t.b"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @adjacent_ifs_merge(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = scf.if %[[ARG0]] -> (f32) {
// CHECK-NEXT:      %[[V1:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:      "t.use"(%[[V1]]) : (f32) -> ()
// CHECK-NEXT:      scf.yield %[[V1]] : f32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "t.use"(%[[ARG1]]) : (f32) -> ()
// CHECK-NEXT:      scf.yield %[[ARG1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : f32
func.func @adjacent_ifs_merge(%c: i1, %x: f32) -> f32 {
  %p = scf.if %c -> f32 {
    %a = "t.make"() : () -> f32
    scf.yield %a : f32
  } else {
    scf.yield %x : f32
  }
  scf.if %c {
    "t.use"(%p) : (f32) -> ()
  } else {
    "t.use"(%p) : (f32) -> ()
  }
  return %p : f32
}

// CHECK-LABEL: func.func @opposite_ifs_merge(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "t.b"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @opposite_ifs_merge(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "t.a"() : () -> ()
  }
  scf.if %not {
    "t.b"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @unrelated_ifs_stay(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.if %[[ARG1]] {
// CHECK-NEXT:      "t.b"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @unrelated_ifs_stay(%c: i1, %d: i1) {
  scf.if %c {
    "t.a"() : () -> ()
  }
  scf.if %d {
    "t.b"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @nested_ifs_merge(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1, %[[ARG2:.+]]: f32, %[[ARG3:.+]]: f32) -> (f32, f32) {
// CHECK-NEXT:    %[[V0:.+]] = arith.andi %[[ARG0]], %[[ARG1]] : i1
// CHECK-NEXT:    %[[V1:.+]] = arith.select %[[ARG0]], %[[ARG2]], %[[ARG3]] : f32
// CHECK-NEXT:    %[[V2:.+]] = scf.if %[[V0]] -> (f32) {
// CHECK-NEXT:      %[[V3:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:      scf.yield %[[V3]] : f32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG2]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V2]], %[[V1]] : f32, f32
func.func @nested_ifs_merge(%c: i1, %d: i1, %x: f32, %y: f32) -> (f32, f32) {
  %r:2 = scf.if %c -> (f32, f32) {
    %p = scf.if %d -> f32 {
      %a = "t.make"() : () -> f32
      scf.yield %a : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %p, %x : f32, f32
  } else {
    scf.yield %x, %y : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

// CHECK-LABEL: func.func @nested_ifs_with_different_fallbacks_stay(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1, %[[ARG2:.+]]: f32, %[[ARG3:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = scf.if %[[ARG0]] -> (f32) {
// CHECK-NEXT:      %[[V1:.+]] = scf.if %[[ARG1]] -> (f32) {
// CHECK-NEXT:        %[[V2:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:        scf.yield %[[V2]] : f32
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %[[ARG2]] : f32
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.yield %[[V1]] : f32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG3]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : f32
func.func @nested_ifs_with_different_fallbacks_stay(%c: i1, %d: i1, %x: f32, %y: f32) -> f32 {
  %r = scf.if %c -> f32 {
    %p = scf.if %d -> f32 {
      %a = "t.make"() : () -> f32
      scf.yield %a : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %p : f32
  } else {
    scf.yield %y : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @nested_ifs_with_working_else_stay(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      scf.if %[[ARG1]] {
// CHECK-NEXT:        "t.a"() : () -> ()
// CHECK-NEXT:      } else {
// CHECK-NEXT:        "t.b"() : () -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @nested_ifs_with_working_else_stay(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "t.a"() : () -> ()
    } else {
      "t.b"() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @condition_is_known_inside(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.use"(%[[TRUE]]) : (i1) -> ()
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "t.use"(%[[FALSE]]) : (i1) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @condition_is_known_inside(%c: i1) {
  scf.if %c {
    "t.use"(%c) : (i1) -> ()
  } else {
    "t.use"(%c) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: func.func @outer_values_are_selected(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) -> (f32, f32) {
// CHECK-NEXT:    %[[V0:.+]] = arith.select %[[ARG0]], %[[ARG1]], %[[ARG2]] : f32
// CHECK-NEXT:    %[[V1:.+]] = scf.if %[[ARG0]] -> (f32) {
// CHECK-NEXT:      %[[V2:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:      scf.yield %[[V2]] : f32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG2]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]], %[[V1]] : f32, f32
func.func @outer_values_are_selected(%c: i1, %x: f32, %y: f32) -> (f32, f32) {
  %r:2 = scf.if %c -> (f32, f32) {
    %a = "t.make"() : () -> f32
    scf.yield %x, %a : f32, f32
  } else {
    scf.yield %y, %y : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

// CHECK-LABEL: func.func @empty_else_is_dropped(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:    } {tag}
// CHECK-NEXT:    return
func.func @empty_else_is_dropped(%c: i1) {
  scf.if %c {
    "t.a"() : () -> ()
  } else {
  } {tag}
  return
}

// CHECK-LABEL: func.func @constant_conditions() {
// CHECK-NEXT:    "t.b"() : () -> ()
// CHECK-NEXT:    "t.d"() : () -> ()
// CHECK-NEXT:    return
func.func @constant_conditions() {
  %false = arith.constant false
  scf.if %false {
    "t.a"() : () -> ()
  }
  "t.b"() : () -> ()
  scf.if %false {
    "t.c"() : () -> ()
  } else {
    "t.d"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @results_follow_from_the_condition(
// CHECK-SAME:      %[[ARG0:.+]]: i1) -> (i1, i1) {
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    %[[V0:.+]] = arith.xori %[[ARG0]], %[[TRUE]] : i1
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[ARG0]], %[[V0]] : i1, i1
func.func @results_follow_from_the_condition(%c: i1) -> (i1, i1) {
  %r:2 = scf.if %c -> (i1, i1) {
    %true = arith.constant true
    %false = arith.constant false
    "t.a"() : () -> ()
    scf.yield %true, %false : i1, i1
  } else {
    %true = arith.constant true
    %false = arith.constant false
    scf.yield %false, %true : i1, i1
  }
  return %r#0, %r#1 : i1, i1
}

// CHECK-LABEL: func.func @constant_switches() {
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    "t.d"() : () -> ()
// CHECK-NEXT:    return
func.func @constant_switches() {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  scf.index_switch %c1 case 1 {
    "t.a"() : () -> ()
    scf.yield
  } default {
    "t.b"() : () -> ()
  }
  scf.index_switch %c5 case 1 {
    "t.c"() : () -> ()
    scf.yield
  } default {
    "t.d"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @single_block_is_inlined() -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:    return %[[V0]] : f32
func.func @single_block_is_inlined() -> f32 {
  %r = scf.execute_region -> f32 {
    %a = "t.make"() : () -> f32
    scf.yield %a : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @no_inline_is_respected() {
// CHECK-NEXT:    scf.execute_region no_inline {
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @no_inline_is_respected() {
  scf.execute_region no_inline {
    "t.a"() : () -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @blocks_join_the_function(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: f32) -> f32 {
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2(%[[ARG2]] : f32)
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "t.a"() : () -> ()
// CHECK-NEXT:    cf.br ^bb2(%[[ARG1]] : f32)
// CHECK-NEXT:  ^bb2(%[[V0:.+]]: f32):
// CHECK-NEXT:    return %[[V0]] : f32
func.func @blocks_join_the_function(%c: i1, %x: f32, %y: f32) -> f32 {
  %r = scf.execute_region -> f32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    "t.a"() : () -> ()
    scf.yield %x : f32
  ^b:
    scf.yield %y : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @blocks_cannot_join_an_if(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: i1) {
// CHECK-NEXT:    scf.if %[[ARG1]] {
// CHECK-NEXT:      scf.execute_region {
// CHECK-NEXT:        cf.cond_br %[[ARG0]], ^bb1, ^bb2
// CHECK-NEXT:      ^bb1:
// CHECK-NEXT:        "t.a"() : () -> ()
// CHECK-NEXT:        scf.yield
// CHECK-NEXT:      ^bb2:
// CHECK-NEXT:        scf.yield
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @blocks_cannot_join_an_if(%c: i1, %d: i1) {
  scf.if %d {
    scf.execute_region {
      cf.cond_br %c, ^a, ^b
    ^a:
      "t.a"() : () -> ()
      scf.yield
    ^b:
      scf.yield
    }
  }
  return
}
