// RUN: pyopt %s --emit-bytecode | pyopt | FileCheck %s

// CHECK:       #llvm.loop_annotation<unroll = #loop_unroll, parallelAccesses = #[[WRITES:.+]]>
// CHECK-LABEL: llvm.func @a_loop_keeps_its_accesses
// CHECK:         llvm.load %{{.+}} {access_groups = [#access_group]}
// CHECK:         llvm.store %{{.+}} {access_groups = [#[[WRITES]]]}
#writes = #llvm.access_group<id = distinct[1]<>>
llvm.func @a_loop_keeps_its_accesses(%p: !llvm.ptr) {
  llvm.br ^again
^again:
  %0 = llvm.load %p {access_groups = [#llvm.access_group<id = distinct[0]<>>]} : !llvm.ptr -> i8
  llvm.store %0, %p {access_groups = [#writes]} : i8, !llvm.ptr
  llvm.br ^again {loop_annotation = #llvm.loop_annotation<unroll = <full = true>, parallelAccesses = #writes>}
}
