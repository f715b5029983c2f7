// RUN: pyopt %s -convert-scf-to-cf --verify-semantics | FileCheck %s --check-prefixes=CHECK,CF
// RUN: pyopt %s -convert-scf-to-cf | not grep "scf[.]"
// RUN: pyopt %s -scf-for-to-while --verify-semantics | FileCheck %s --check-prefixes=CHECK,WHILE
// RUN: pyopt %s -scf-forall-to-for --verify-semantics | FileCheck %s --check-prefixes=CHECK,FOR
// RUN: pyopt %s -scf-forall-to-parallel --verify-semantics | FileCheck %s --check-prefixes=CHECK,PARALLEL

// CHECK-LABEL: func.func @unsigned_loop
// CF:            cf.br ^[[HEAD:bb[0-9]+]](
// CF:          ^[[HEAD]](%[[I:.+]]: i8, %[[SUM:.+]]: i8)
// CF-NEXT:       arith.cmpi ult, %[[I]]
// CF:            cf.br ^[[HEAD]](
// CF:            return %[[SUM]]
// WHILE:         %[[LOOP:.+]]:2 = scf.while
// WHILE-NEXT:      arith.cmpi ult
// WHILE:         return %[[LOOP]]#1
func.func @unsigned_loop(%x: i8) -> i8 {
  %start = arith.constant 126 : i8
  %end = arith.constant -126 : i8
  %one = arith.constant 1 : i8
  %0 = scf.for unsigned %i = %start to %end step %one iter_args(%sum = %x) -> i8 : i8 {
    %1 = arith.addi %sum, %i : i8
    scf.yield %1 : i8
  }
  return %0 : i8
}

// CHECK-LABEL: func.func @branches_meet
// CF:            cf.cond_br %{{.+}}, ^{{.+}}, ^[[ELSE:bb[0-9]+]]
// CF:          ^[[ELSE]]:
// CF-NEXT:       cf.br ^[[JOIN:bb[0-9]+]](%arg2 : i8)
// CF-NEXT:     ^[[JOIN]]({{.+}} 2 preds
func.func @branches_meet(%c: i1, %x: i8, %y: i8) -> i8 {
  %0 = scf.if %c -> i8 {
    %1 = scf.execute_region -> i8 {
      scf.yield %x : i8
    }
    scf.yield %1 : i8
  } else {
    scf.yield %y : i8
  }
  return %0 : i8
}

// CHECK-LABEL: func.func @do_while_is_one_block
// CF:          ^[[HEAD:bb[0-9]+]](
// CF:            cf.cond_br %{{.+}}, ^[[HEAD]](
func.func @do_while_is_one_block(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  %0 = scf.while (%rest = %x) : (i8) -> i8 {
    %half = arith.divui %rest, %two : i8
    %more = arith.cmpi ugt, %half, %two : i8
    scf.condition(%more) %half : i8
  } do {
  ^bb0(%rest: i8):
    scf.yield %rest : i8
  }
  return %0 : i8
}

// CHECK-LABEL: func.func @parallel_reduction_is_carried
// CF:          ^{{.+}}(%[[I:.+]]: index, %[[SUM:.+]]: index)
// CF:            arith.addi %[[SUM]], %[[I]]
func.func @parallel_reduction_is_carried(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.parallel (%i) = (%c1) to (%c4) step (%c1) init (%x) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %1 = arith.addi %a, %b : index
      scf.reduce.return %1 : index
    }
  }
  return %0 : index
}

// CHECK-LABEL: func.func @forall
// CF-COUNT-2:    cf.cond_br
// FOR:           scf.for %[[I:.+]] = %{{.+}} to %c2
// FOR-NEXT:        scf.for %[[J:.+]] = %{{.+}} to %c3
// FOR-NEXT:          memref.store %[[J]], %{{.+}}[%[[I]], %[[J]]]
// PARALLEL:      scf.parallel (%{{.+}}, %{{.+}}) = ({{.+}}) to (%c2, %c3)
func.func @forall(%a: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %j, %a[%i, %j] : memref<2x3xindex>
  }
  return
}
