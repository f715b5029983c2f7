// RUN: pyopt %s --canonicalize --mlir-print-local-scope --verify-semantics | FileCheck %s

func.func private @use(index)

// CHECK-LABEL: @constant_bounds
// CHECK-NEXT:    affine.for %{{.+}} = 3 to 6 {
func.func @constant_bounds() {
  %c3 = arith.constant 3 : index
  affine.for %i = max affine_map<()[n] -> (n, 1)>()[%c3] to min affine_map<()[n] -> (n * 2, 9)>()[%c3] {
    func.call @use(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @bounds_that_never_win
// CHECK-NEXT:    affine.for %[[I:.+]] = 0 to 32 step 8 {
// CHECK-NEXT:      affine.for %{{.+}} = affine_map<(d0) -> (d0)>(%[[I]]) to affine_map<(d0) -> (d0 + 8)>(%[[I]]) {
func.func @bounds_that_never_win() {
  affine.for %i = 0 to 32 step 8 {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i) -> (i + 8, 32)>(%i) {
      func.call @use(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @no_iterations
// CHECK-SAME:    (%[[X:.+]]: index)
// CHECK-NEXT:    return %[[X]]
func.func @no_iterations(%x: index) -> index {
  %0 = affine.for %i = 4 to 4 iter_args(%a = %x) -> index {
    func.call @use(%i) : (index) -> ()
    affine.yield %i : index
  }
  return %0 : index
}

// CHECK-LABEL: @one_swap
// CHECK-SAME:    (%[[X:.+]]: f32, %[[Y:.+]]: f32)
// CHECK-NEXT:    return %[[Y]], %[[X]]
func.func @one_swap(%x: f32, %y: f32) -> (f32, f32) {
  %0:2 = affine.for %i = 0 to 1 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %0#0, %0#1 : f32, f32
}

// CHECK-LABEL: @many_swaps_stay
// CHECK-NEXT:    affine.for
func.func @many_swaps_stay(%x: f32, %y: f32) -> (f32, f32) {
  %0:2 = affine.for %i = 0 to 2 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %0#0, %0#1 : f32, f32
}

// CHECK-LABEL: @outer_value_if_the_loop_runs
// CHECK-NEXT:    affine.for
func.func @outer_value_if_the_loop_runs(%n: index, %x: f32, %y: f32) -> f32 {
  %0 = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @parallel_bounds_compose
// CHECK-SAME:    (%[[N:.+]]: index)
// CHECK-NEXT:    affine.parallel (%{{.+}}) = (0) to (symbol(%[[N]]) * 2 + 1) {
func.func @parallel_bounds_compose(%n: index) {
  %0 = affine.apply affine_map<(i) -> (i * 2)>(%n)
  affine.parallel (%i) = (0) to (%0 + 1) {
    func.call @use(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @condition_composes_and_empty_else_goes
// CHECK-SAME:    (%[[N:.+]]: index)
// CHECK-NEXT:    affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%[[N]]] {
// CHECK-NOT:     else
func.func @condition_composes_and_empty_else_goes(%n: index) {
  %0 = affine.apply affine_map<(i) -> (i - 1)>(%n)
  affine.if affine_set<(i) : (i >= 0)>(%0) {
    func.call @use(%n) : (index) -> ()
  } else {
  }
  return
}

// CHECK-LABEL: @known_conditions
// CHECK-SAME:    (%[[X:.+]]: index, %{{.+}}: index)
// CHECK-NEXT:    return %[[X]]
func.func @known_conditions(%x: index, %y: index) -> index {
  affine.if affine_set<() : (1 == 0)>() {
    func.call @use(%x) : (index) -> ()
  }
  %0 = affine.if affine_set<() : (0 == 0)>() -> index {
    affine.yield %x : index
  } else {
    affine.yield %y : index
  }
  return %0 : index
}
