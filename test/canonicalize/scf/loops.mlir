// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @no_iterations(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG1]] : f32
func.func @no_iterations(%n: index, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %r = scf.for %k = %n to %n step %c1 iter_args(%a = %x) -> f32 {
    %p = "t.make"() : () -> f32
    scf.yield %p : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @one_iteration(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    "t.use"(%[[ARG0]]) : (index) -> ()
// CHECK-NEXT:    return
func.func @one_iteration(%n: index) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %end = arith.addi %n, %c3 overflow<nsw> : index
  scf.for %k = %n to %end step %c4 {
    "t.use"(%k) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @bound_that_may_wrap(
// CHECK-SAME:      %[[ARG0:.+]]: index) {
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V0:.+]] = arith.addi %[[ARG0]], %[[C3]] : index
// CHECK-NEXT:    scf.for %[[ARG1:.+]] = %[[ARG0]] to %[[V0]] step %[[C4]] {
// CHECK-NEXT:      "t.use"(%[[ARG1]]) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @bound_that_may_wrap(%n: index) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %end = arith.addi %n, %c3 : index
  scf.for %k = %n to %end step %c4 {
    "t.use"(%k) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @empty_body_gives_what_it_yields(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG1]] : f32
func.func @empty_body_gives_what_it_yields(%x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %r = scf.for %k = %c0 to %c9 step %c2 iter_args(%a = %x) -> f32 {
    scf.yield %y : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @range_wider_than_its_type_allows() {
// CHECK-NEXT:    %[[C_100_I8:[^ ,:)]+]] = arith.constant -100 : i8
// CHECK-NEXT:    %[[C100_I8:.+]] = arith.constant 100 : i8
// CHECK-NEXT:    %[[C1_I8:.+]] = arith.constant 1 : i8
// CHECK-NEXT:    scf.for %[[ARG0:.+]] = %[[C_100_I8]] to %[[C100_I8]] step %[[C1_I8]]  : i8 {
// CHECK-NEXT:      "t.use"(%[[ARG0]]) : (i8) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// DIFFERS: control_flow/trip_count
func.func @range_wider_than_its_type_allows() {
  %lo = arith.constant -100 : i8
  %hi = arith.constant 100 : i8
  %by = arith.constant 1 : i8
  scf.for %k = %lo to %hi step %by : i8 {
    "t.use"(%k) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: func.func @unsigned_step_with_its_top_bit_set() {
// CHECK-NEXT:    %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT:    "t.use"(%[[C0_I8]]) : (i8) -> ()
// CHECK-NEXT:    return
// DIFFERS: control_flow/trip_count
func.func @unsigned_step_with_its_top_bit_set() {
  %lo = arith.constant 0 : i8
  %hi = arith.constant 100 : i8
  %by = arith.constant 200 : i8
  scf.for unsigned %k = %lo to %hi step %by : i8 {
    "t.use"(%k) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: func.func @cast_moves_out_of_the_loop(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: tensor<4xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:.+]] = scf.for %[[ARG3:.+]] = %[[C0]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG4:.+]] = %[[ARG2]]) -> (tensor<4xf32>) {
// CHECK-NEXT:      %[[INSERTED:.+]] = tensor.insert %[[ARG1]] into %[[ARG4]]{{\[}}%[[ARG3]]{{\]}} : tensor<4xf32>
// CHECK-NEXT:      scf.yield %[[INSERTED]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[V0]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?xf32>
func.func @cast_moves_out_of_the_loop(%n: index, %x: f32, %s4: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = tensor.cast %s4 : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%a = %p) -> tensor<?xf32> {
    %q = tensor.insert %x into %a[%k] : tensor<?xf32>
    scf.yield %q : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @growing_tensor_keeps_its_cast(
// CHECK-SAME:      %[[ARG0:.+]]: index, %[[ARG1:.+]]: tensor<4xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[ARG1]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[V0:.+]] = scf.for %[[ARG2:.+]] = %[[C0]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG3:.+]] = %[[CAST]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      %[[CONCAT:.+]] = tensor.concat dim(0) %[[ARG3]], %[[ARG3]] : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:      scf.yield %[[CONCAT]] : tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<?xf32>
// DIFFERS: control_flow/carried_shape
func.func @growing_tensor_keeps_its_cast(%n: index, %s4: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = tensor.cast %s4 : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%a = %p) -> tensor<?xf32> {
    %q = tensor.concat dim(0) %a, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %q : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @passed_condition_is_true() {
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      %[[V0:.+]] = "t.make"() : () -> i1
// CHECK-NEXT:      scf.condition(%[[V0]])
// CHECK-NEXT:    } do {
// CHECK-NEXT:      "t.use"(%[[TRUE]]) : (i1) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @passed_condition_is_true() {
  %r = scf.while : () -> i1 {
    %p = "t.make"() : () -> i1
    scf.condition(%p) %p : i1
  } do {
  ^bb0(%a: i1):
    "t.use"(%a) : (i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @repeated_comparison_is_known(
// CHECK-SAME:      %[[ARG0:.+]]: i32) {
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    %[[V0:.+]] = scf.while : () -> i32 {
// CHECK-NEXT:      %[[V1:.+]] = "t.make"() : () -> i32
// CHECK-NEXT:      %[[V2:.+]] = arith.cmpi slt, %[[ARG0]], %[[V1]] : i32
// CHECK-NEXT:      scf.condition(%[[V2]]) %[[V1]] : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%[[ARG1:.+]]: i32):
// CHECK-NEXT:      %[[V1:.+]] = arith.cmpi slt, %[[ARG1]], %[[ARG0]] : i32
// CHECK-NEXT:      "t.use"(%[[TRUE]], %[[FALSE]], %[[V1]]) : (i1, i1, i1) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @repeated_comparison_is_known(%i: i32) {
  %r = scf.while : () -> i32 {
    %p = "t.make"() : () -> i32
    %go = arith.cmpi slt, %i, %p : i32
    scf.condition(%go) %p : i32
  } do {
  ^bb0(%a: i32):
    %same = arith.cmpi slt, %i, %a : i32
    %inverse = arith.cmpi sge, %i, %a : i32
    %other = arith.cmpi slt, %a, %i : i32
    "t.use"(%same, %inverse, %other) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @arguments_are_passed_in_order(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) -> (i32, f32) {
// CHECK-NEXT:    %[[V0:.+]]:2 = scf.while (%[[ARG3:.+]] = %[[ARG1]], %[[ARG4:.+]] = %[[ARG2]]) : (f32, i32) -> (f32, i32) {
// CHECK-NEXT:      scf.condition(%[[ARG0]]) %[[ARG3]], %[[ARG4]] : f32, i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: f32, %[[ARG4:.+]]: i32):
// CHECK-NEXT:      %[[V1:.+]] = arith.sitofp %[[ARG4]] : i32 to f32
// CHECK-NEXT:      %[[V2:.+]] = arith.fptosi %[[ARG3]] : f32 to i32
// CHECK-NEXT:      scf.yield %[[V1]], %[[V2]] : f32, i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]]#1, %[[V0]]#0 : i32, f32
func.func @arguments_are_passed_in_order(%c: i1, %x: f32, %i: i32) -> (i32, f32) {
  %r:2 = scf.while (%a = %x, %b = %i) : (f32, i32) -> (i32, f32) {
    scf.condition(%c) %b, %a : i32, f32
  } do {
  ^bb0(%e: i32, %f: f32):
    %p = arith.sitofp %e : i32 to f32
    %q = arith.fptosi %f : f32 to i32
    scf.yield %p, %q : f32, i32
  }
  return %r#0, %r#1 : i32, f32
}

// CHECK-LABEL: func.func @guarded_code_moves_after(
// CHECK-SAME:      %[[ARG0:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = scf.while : () -> f32 {
// CHECK-NEXT:      %[[V1:.+]] = "t.make"() : () -> i1
// CHECK-NEXT:      %[[V2:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:      scf.condition(%[[V1]]) %[[V2]] : f32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%[[ARG1:.+]]: f32):
// CHECK-NEXT:      %[[V1:.+]] = arith.negf %[[ARG1]] : f32
// CHECK-NEXT:      "t.use"(%[[V1]]) : (f32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[ARG0]] : f32
func.func @guarded_code_moves_after(%x: f32) -> f32 {
  %r = scf.while : () -> f32 {
    %go = "t.make"() : () -> i1
    %p = "t.make"() : () -> f32
    %q = scf.if %go -> f32 {
      %e = arith.negf %p : f32
      scf.yield %e : f32
    } else {
      scf.yield %x : f32
    }
    scf.condition(%go) %q : f32
  } do {
  ^bb0(%a: f32):
    "t.use"(%a) : (f32) -> ()
    scf.yield
  }
  return %r : f32
}

// CHECK-LABEL: func.func @guarded_value_passed_twice(
// CHECK-SAME:      %[[ARG0:.+]]: f32) {
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      %[[V0:.+]] = "t.make"() : () -> i1
// CHECK-NEXT:      scf.condition(%[[V0]])
// CHECK-NEXT:    } do {
// CHECK-NEXT:      %[[V0:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:      "t.use"(%[[V0]], %[[V0]]) : (f32, f32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// DIFFERS: control_flow/if_in_while
func.func @guarded_value_passed_twice(%x: f32) {
  %r:2 = scf.while : () -> (f32, f32) {
    %go = "t.make"() : () -> i1
    %q = scf.if %go -> f32 {
      %e = "t.make"() : () -> f32
      scf.yield %e : f32
    } else {
      scf.yield %x : f32
    }
    scf.condition(%go) %q, %q : f32, f32
  } do {
  ^bb0(%a: f32, %b: f32):
    "t.use"(%a, %b) : (f32, f32) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @guard_yields_an_earlier_value(
// CHECK-SAME:      %[[ARG0:.+]]: f32) {
// CHECK-NEXT:    %[[V0:.+]] = scf.while : () -> f32 {
// CHECK-NEXT:      %[[V1:.+]] = "t.make"() : () -> i1
// CHECK-NEXT:      %[[V2:.+]] = "t.make"() : () -> f32
// CHECK-NEXT:      scf.condition(%[[V1]]) %[[V2]] : f32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%[[ARG1:.+]]: f32):
// CHECK-NEXT:      "t.a"() : () -> ()
// CHECK-NEXT:      "t.use"(%[[ARG1]]) : (f32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// DIFFERS: control_flow/if_in_while
func.func @guard_yields_an_earlier_value(%x: f32) {
  %r = scf.while : () -> f32 {
    %go = "t.make"() : () -> i1
    %p = "t.make"() : () -> f32
    %q = scf.if %go -> f32 {
      "t.a"() : () -> ()
      scf.yield %p : f32
    } else {
      scf.yield %x : f32
    }
    scf.condition(%go) %q : f32
  } do {
  ^bb0(%a: f32):
    "t.use"(%a) : (f32) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @guard_with_working_else_stays() {
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      %[[V0:.+]] = "t.make"() : () -> i1
// CHECK-NEXT:      scf.if %[[V0]] {
// CHECK-NEXT:        "t.a"() : () -> ()
// CHECK-NEXT:      } else {
// CHECK-NEXT:        "t.b"() : () -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:      scf.condition(%[[V0]])
// CHECK-NEXT:    } do {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @guard_with_working_else_stays() {
  scf.while : () -> () {
    %go = "t.make"() : () -> i1
    scf.if %go {
      "t.a"() : () -> ()
    } else {
      "t.b"() : () -> ()
    }
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}
