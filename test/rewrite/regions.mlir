// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s --check-prefixes=CHECK,NORMAL
// RUN: pyopt %s --allow-unregistered-dialect --canonicalize=region-simplify=aggressive --verify-semantics \
// RUN:   | FileCheck %s --check-prefixes=CHECK,MERGED
// RUN: pyopt %s --allow-unregistered-dialect --canonicalize=region-simplify=disabled \
// RUN:   | FileCheck %s --check-prefix=DISABLED

// CHECK-LABEL: @unreachable_blocks
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @unreachable_blocks() {
  return
^orphan:
  %0 = arith.addi %0, %0 : i32
  "x.use"(%0) : (i32) -> ()
  cf.br ^orphan
}

// CHECK-LABEL: @a_cycle_keeps_nothing_alive
// CHECK:       ^bb1:
// CHECK-NEXT:    "x.more"
// DISABLED:    ^bb1(%{{.+}}: i32):
// DISABLED-NEXT: arith.muli
func.func @a_cycle_keeps_nothing_alive(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%carried: i32):
  %next = arith.muli %carried, %x : i32
  %more = "x.more"() : () -> i1
  cf.cond_br %more, ^loop(%next : i32), ^exit
^exit:
  return
}

// CHECK-LABEL: @an_unknown_branch_keeps_its_arguments
// CHECK:       ^bb1(%{{.+}}: i32):
// DIFFERS: control_flow/unknown_branch
func.func @an_unknown_branch_keeps_its_arguments(%x: i32) {
  "x.branch"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

// CHECK-LABEL: @twin_blocks
// NORMAL-COUNT-2: "x.use"
// MERGED-NEXT:    %[[EITHER:.+]] = arith.select
// MERGED-NEXT:    "x.use"(%[[EITHER]], %[[EITHER]])
// MERGED-NEXT:    return
func.func @twin_blocks(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^right
^left:
  "x.use"(%a, %a) : (i32, i32) -> ()
  return
^right:
  "x.use"(%b, %b) : (i32, i32) -> ()
  return
}

// CHECK-LABEL: @blocks_that_are_wired_differently
// CHECK-COUNT-2: "x.use"
func.func @blocks_that_are_wired_differently(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  %0:2 = "x.pair"() : () -> (i32, i32)
  "x.use"(%0#0) : (i32) -> ()
  return
^right:
  %1:2 = "x.pair"() : () -> (i32, i32)
  "x.use"(%1#1) : (i32) -> ()
  return
}

// CHECK-LABEL: @an_argument_that_is_always_the_same
// CHECK-SAME:    (%{{.+}}: i1, %[[X:.+]]: i32)
// NORMAL:      ^bb2(%{{.+}}: i32):
// MERGED:      ^bb2:
// MERGED-NEXT:   return %[[X]]
func.func @an_argument_that_is_always_the_same(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^detour, ^exit(%x : i32)
^detour:
  "x.effect"() : () -> ()
  cf.br ^exit(%x : i32)
^exit(%result: i32):
  return %result : i32
}
