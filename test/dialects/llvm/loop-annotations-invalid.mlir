// RUN: not pyopt %s -split-input-file 2>&1 | FileCheck %s

// CHECK: error: invalid kind of attribute specified
#number_as_a_switch = #llvm.loop_unroll<full = 2>

// -----

// CHECK: error: invalid kind of attribute specified
#wrong_part = #llvm.loop_annotation<unroll = #llvm.loop_licm<>>

// -----

// CHECK: error: invalid kind of attribute specified
#group_without_identity = #llvm.access_group<id = 3>

// -----

// CHECK: error: {{.*}}attribute 'loop_annotation' failed to satisfy constraint
llvm.func @part_as_the_whole() {
  llvm.br ^end {loop_annotation = #llvm.loop_licm<>}
^end:
  llvm.return
}
