// RUN: pyopt %s --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule --verify-semantics \
// RUN:   | FileCheck %s

!op = !transform.any_op
// CHECK-LABEL: func.func @cse
// CHECK: arith.muli
// CHECK-NOT: arith.muli
// CHECK: return
func.func @cse(%x: index, %buffer: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %size = affine.min affine_map<(i) -> (8 - i, 2)>(%i)
    %square = arith.muli %x, %x : index
    %again = arith.muli %x, %x : index
    %unused = arith.addi %i, %i : index
    %unused_too = arith.subi %unused, %x : index
    memref.store %square, %buffer[%size] : memref<?xindex>
    memref.store %again, %buffer[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_cse to %func : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @dce
// CHECK-COUNT-2: arith.muli
// CHECK-NEXT: memref.store
func.func @dce(%x: index, %buffer: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %size = affine.min affine_map<(i) -> (8 - i, 2)>(%i)
    %square = arith.muli %x, %x : index
    %again = arith.muli %x, %x : index
    %unused = arith.addi %i, %i : index
    %unused_too = arith.subi %unused, %x : index
    memref.store %square, %buffer[%size] : memref<?xindex>
    memref.store %again, %buffer[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_dce to %func : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @licm
// CHECK-COUNT-2: arith.muli
// CHECK-NEXT: scf.for
func.func @licm(%x: index, %buffer: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %size = affine.min affine_map<(i) -> (8 - i, 2)>(%i)
    %square = arith.muli %x, %x : index
    %again = arith.muli %x, %x : index
    %unused = arith.addi %i, %i : index
    %unused_too = arith.subi %unused, %x : index
    memref.store %square, %buffer[%size] : memref<?xindex>
    memref.store %again, %buffer[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.apply_licm to %loop : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @loop_patterns_with_cse
// CHECK: scf.for
// CHECK-NEXT: arith.muli
// CHECK-NEXT: memref.store %{{.+}}[%c2]
func.func @loop_patterns_with_cse(%x: index, %buffer: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %size = affine.min affine_map<(i) -> (8 - i, 2)>(%i)
    %square = arith.muli %x, %x : index
    %again = arith.muli %x, %x : index
    %unused = arith.addi %i, %i : index
    %unused_too = arith.subi %unused, %x : index
    memref.store %square, %buffer[%size] : memref<?xindex>
    memref.store %again, %buffer[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %func {
      transform.apply_patterns.scf.for_loop_canonicalization
      transform.apply_patterns.linalg.tiling_canonicalization
    } {apply_cse} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @pass_with_options
// CHECK: scf.for %{{.+}} step %c4
// DIFFERS: schedules/own_passes
func.func @pass_with_options(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %size = transform.param.constant 4 -> !transform.any_param
    %same = transform.apply_registered_pass "linalg-tile" with options = {"tile-sizes" = [%size], op = "linalg.exp"}
        to %func : (!op, !transform.any_param) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// CHECK-LABEL: func.func @annotated
// CHECK: linalg.exp {seen}
// CHECK-NOT: transform.named_sequence
func.func @annotated(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    transform.annotate %op "seen" : !op
    transform.yield
  }
}
