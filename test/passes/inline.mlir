// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --inline --verify-semantics | FileCheck %s

// Callees are inlined first and then erased.
// CHECK-LABEL: func.func @folds() -> i32 {
// CHECK-NEXT:    %[[C81_I32:.+]] = arith.constant 81 : i32
// CHECK-NEXT:    return %[[C81_I32]] : i32
func.func private @square(%a: i32) -> i32 {
  %p = arith.muli %a, %a : i32
  return %p : i32
}
func.func private @fourth(%a: i32) -> i32 {
  %p = call @square(%a) : (i32) -> i32
  %q = call @square(%p) : (i32) -> i32
  return %q : i32
}
func.func @folds() -> i32 {
  %three = arith.constant 3 : i32
  %p = call @fourth(%three) : (i32) -> i32
  return %p : i32
}

// -----

// Several blocks fit a function but not a loop.
// CHECK-LABEL: func.func private @effect()
// CHECK-LABEL: func.func private @maybe(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    call @effect() : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @branches(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: index) {
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    call @effect() : () -> ()
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    scf.forall (%[[ARG2:.+]]) in (%[[ARG1]]) {
// CHECK-NEXT:      func.call @maybe(%[[ARG0]]) : (i1) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func private @effect()
func.func private @maybe(%a: i1) {
  cf.cond_br %a, ^yes, ^no
^yes:
  call @effect() : () -> ()
  return
^no:
  return
}
func.func @branches(%a: i1, %b: index) {
  call @maybe(%a) : (i1) -> ()
  scf.forall (%k) in (%b) {
    func.call @maybe(%a) : (i1) -> ()
  }
  return
}

// -----

// Marked calls and callees stay.
// CHECK-LABEL: func.func private @marked() attributes {no_inline} {
// CHECK-NEXT:    return
// CHECK-LABEL: func.func private @plain() {
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @declines() {
// CHECK-NEXT:    call @marked() : () -> ()
// CHECK-NEXT:    call @plain() {no_inline} : () -> ()
// CHECK-NEXT:    return
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @plain() {
  return
}
func.func @declines() {
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  return
}

// -----

// Recursion is not unrolled.
// CHECK-LABEL: func.func @even() {
// CHECK-NEXT:    call @odd() : () -> ()
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @odd() {
// CHECK-NEXT:    call @even() : () -> ()
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @again() {
// CHECK-NEXT:    call @again() : () -> ()
// CHECK-NEXT:    return
func.func @even() {
  call @odd() : () -> ()
  return
}
func.func @odd() {
  call @even() : () -> ()
  return
}
func.func @again() {
  call @again() : () -> ()
  return
}

// -----

// Unknown ops are not moved.
// CHECK-LABEL: func.func private @opaque() {
// CHECK-NEXT:    "t.unknown"() : () -> ()
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @keeps_the_call() {
// CHECK-NEXT:    call @opaque() : () -> ()
// CHECK-NEXT:    return
func.func private @opaque() {
  "t.unknown"() : () -> ()
  return
}
func.func @keeps_the_call() {
  call @opaque() : () -> ()
  return
}

// -----

// Functions that are referred to stay.
// CHECK-LABEL: func.func private @pointed_at() {
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @pointer() -> (() -> ()) {
// CHECK-NEXT:    %[[F:.+]] = constant @pointed_at : () -> ()
// CHECK-NEXT:    return %[[F]] : () -> ()
func.func private @unused() {
  return
}
func.func private @pointed_at() {
  return
}
func.func @pointer() -> (() -> ()) {
  call @pointed_at() : () -> ()
  %f = constant @pointed_at : () -> ()
  return %f : () -> ()
}

// -----

// Affine loops take only affine effects.
// CHECK-LABEL: func.func private @write(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>, %[[ARG1:.+]]: index, %[[ARG2:.+]]: f32) {
// CHECK-NEXT:    memref.store %[[ARG2]], %[[ARG0]]{{\[}}%[[ARG1]]{{\]}} : memref<?xf32>
// CHECK-NEXT:    return
// CHECK-LABEL: func.func @loop(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>) {
// CHECK-NEXT:    affine.for %[[ARG1:.+]] = 0 to 8 {
// CHECK-NEXT:      %[[V0:.+]] = affine.load %[[ARG0]]{{\[}}%[[ARG1]]{{\]}} : memref<?xf32>
// CHECK-NEXT:      func.call @write(%[[ARG0]], %[[ARG1]], %[[V0]]) : (memref<?xf32>, index, f32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func private @read(%b: memref<?xf32>, %a: index) -> f32 {
  %v = affine.load %b[%a] : memref<?xf32>
  return %v : f32
}
func.func private @write(%b: memref<?xf32>, %a: index, %v: f32) {
  memref.store %v, %b[%a] : memref<?xf32>
  return
}
func.func @loop(%b: memref<?xf32>) {
  affine.for %k = 0 to 8 {
    %v = func.call @read(%b, %k) : (memref<?xf32>, index) -> f32
    func.call @write(%b, %k, %v) : (memref<?xf32>, index, f32) -> ()
  }
  return
}

// -----

// Affine ops need valid subscripts.
// CHECK-LABEL: func.func private @at(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>, %[[ARG1:.+]]: index) -> f32 {
// CHECK-NEXT:    %[[V0:.+]] = affine.load %[[ARG0]][symbol(%[[ARG1]])] : memref<?xf32>
// CHECK-NEXT:    return %[[V0]] : f32
// CHECK-LABEL: func.func @subscripts(
// CHECK-SAME:      %[[ARG0:.+]]: memref<?xf32>, %[[ARG1:.+]]: index) {
// CHECK-NEXT:    affine.for %[[ARG2:.+]] = 0 to 8 {
// CHECK-NEXT:      %[[V0:.+]] = "t.make"() : () -> index
// CHECK-NEXT:      %[[V1:.+]] = func.call @at(%[[ARG0]], %[[V0]]) : (memref<?xf32>, index) -> f32
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.forall (%[[ARG2]]) in (%[[ARG1]]) {
// CHECK-NEXT:      %[[V0:.+]] = func.call @at(%[[ARG0]], %[[ARG2]]) : (memref<?xf32>, index) -> f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func private @at(%b: memref<?xf32>, %a: index) -> f32 {
  %v = affine.load %b[%a] : memref<?xf32>
  return %v : f32
}
// DIFFERS: affine/inlined_subscripts
func.func @subscripts(%b: memref<?xf32>, %e: index) {
  affine.for %k = 0 to 8 {
    %a = "t.make"() : () -> index
    %v = func.call @at(%b, %a) : (memref<?xf32>, index) -> f32
  }
  scf.forall (%k) in (%e) {
    %v = func.call @at(%b, %k) : (memref<?xf32>, index) -> f32
  }
  return
}
