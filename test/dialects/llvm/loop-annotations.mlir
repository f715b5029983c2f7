// RUN: pyopt %s -split-input-file | FileCheck %s
// RUN: pyopt %s -split-input-file -mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL
// RUN: pyopt %s -split-input-file -convert-scf-to-cf -convert-cf-to-llvm | FileCheck %s --check-prefix=LOWERED

// CHECK:       #loop_unroll = #llvm.loop_unroll<disable = false, count = 4 : i64>
// CHECK-NEXT:  #loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true>
// CHECK-LABEL: func.func @reaches_the_back_edge
// CHECK:         } {loop_annotation = #loop_annotation}
// LOCAL:         #llvm.loop_annotation<unroll = <disable = false, count = 4 : i64>, mustProgress = true>
// LOWERED-LABEL: func.func @reaches_the_back_edge
// LOWERED:         llvm.br ^[[HEADER:.+]](%{{.+}} : i32){{$}}
// LOWERED:         llvm.br ^[[HEADER]](%{{.+}} : i32) {loop_annotation = #loop_annotation}
func.func @reaches_the_back_edge(%n: i32) {
  scf.for %i = %n to %n step %n : i32 {
  } {loop_annotation = #llvm.loop_annotation<mustProgress=true, unroll=<count=4, disable=0 : i1>>}
  return
}

// -----

// CHECK:       #loop_licm = #llvm.loop_licm<>
// CHECK-NEXT:  #loop_annotation = #llvm.loop_annotation<licm = #loop_licm>
// CHECK-NEXT:  #loop_vectorize = #llvm.loop_vectorize<width = 8 : i32, followupAll = #loop_annotation>
// CHECK-NEXT:  #loop_annotation1 = #llvm.loop_annotation<vectorize = #loop_vectorize>
// CHECK-LABEL: func.func private @inner_aliases_come_first() attributes {hint = #loop_annotation1}
#wide = #llvm.loop_vectorize<followupAll = <licm = <>>, width = 8 : i32>
func.func private @inner_aliases_come_first() attributes {hint = #llvm.loop_annotation<vectorize = #wide>}

// -----

// CHECK-DAG:   #loop_distribute = #llvm.loop_distribute<disable = true>
// CHECK-DAG:   #loop_interleave = #llvm.loop_interleave<count = 2 : i32>
// CHECK-DAG:   #loop_peeled = #llvm.loop_peeled<count = 1 : i32>
// CHECK-DAG:   #loop_pipeline = #llvm.loop_pipeline<initiationinterval = 3 : i32>
// CHECK-DAG:   #loop_unroll_and_jam = #llvm.loop_unroll_and_jam<count = 5 : i32>
// CHECK-DAG:   #loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
// CHECK-LABEL: func.func private @each_part_has_an_alias
func.func private @each_part_has_an_alias() attributes {hint = #llvm.loop_annotation<
  unswitch = <partialDisable = true>, peeled = <count = 1 : i32>,
  pipeline = <initiationinterval = 3 : i32>, distribute = <disable = true>,
  unrollAndJam = <count = 5 : i32>, interleave = <count = 2 : i32>>}

// -----

// CHECK-DAG:   #access_group = #llvm.access_group<id = distinct[0]<>>
// CHECK-DAG:   #access_group1 = #llvm.access_group<id = distinct[1]<>>
// CHECK-DAG:   #[[START:.+]] = loc(fused<"head">[
// CHECK:       #llvm.loop_annotation<startLoc = #[[START]], parallelAccesses = #access_group, #access_group1>
// CHECK-LABEL: llvm.func @groups_and_locations
// CHECK:         llvm.load %{{.+}} {access_groups = [#access_group]}
// LOCAL:         parallelAccesses = <id = distinct[0]<>>, <id = distinct[1]<>>>
#reads = #llvm.access_group<id = distinct[0]<>>
llvm.func @groups_and_locations(%p: !llvm.ptr) {
  llvm.br ^again
^again:
  %0 = llvm.load %p {access_groups = [#reads]} : !llvm.ptr -> i8
  llvm.br ^again {loop_annotation = #llvm.loop_annotation<
    startLoc = loc(fused<"head">["spin.c":3:1]), parallelAccesses = #reads, <id = distinct[1]<>>>}
}
