// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-op-generic | pyopt --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @assertion(
// CHECK-SAME:      %[[ARG0:.+]]: i1) {
// CHECK-NEXT:    cf.assert %[[ARG0]], "must \22hold\22" {tag}
// CHECK-NEXT:    return
func.func @assertion(%c: i1) {
  cf.assert %c, "must \22hold\22" {tag}
  return
}

// CHECK-LABEL: func.func @branches(
// CHECK-SAME:      %[[ARG0:.+]]: i1, %[[ARG1:.+]]: f32) {
// CHECK-NEXT:    cf.cond_br %[[ARG0]] weights([3, 1]), ^bb1(%[[ARG1]] : f32), ^bb2 {tag}
// CHECK-NEXT:  ^bb1(%[[V0:.+]]: f32):
// CHECK-NEXT:    cf.br ^bb2 {tag}
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @branches(%c: i1, %x: f32) {
  cf.cond_br %c weights([3, 1]), ^a(%x : f32), ^b {tag}
^a(%v: f32):
  cf.br ^b {tag}
^b:
  return
}

// CHECK-LABEL: func.func @switch_prints_cases_unsigned(
// CHECK-SAME:      %[[ARG0:.+]]: f32, %[[ARG1:.+]]: f32, %[[ARG2:.+]]: i32) {
// CHECK-NEXT:    cf.switch %[[ARG2]] : i32, [
// CHECK-NEXT:      default: ^bb1(%[[ARG0]] : f32),
// CHECK-NEXT:      4294967295: ^bb2,
// CHECK-NEXT:      7: ^bb1(%[[ARG1]] : f32)
// CHECK-NEXT:    ] {tag}
// CHECK-NEXT:  ^bb1(%[[V0:.+]]: f32):
// CHECK-NEXT:    cf.switch %[[ARG2]] : i32, [
// CHECK-NEXT:      default: ^bb2]
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
func.func @switch_prints_cases_unsigned(%x: f32, %y: f32, %i: i32) {
  cf.switch %i : i32, [default: ^a(%x : f32), -1: ^b, 7: ^a(%y : f32)] {tag}
^a(%v: f32):
  cf.switch %i : i32, [default: ^b]
^b:
  return
}
