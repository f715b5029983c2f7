// RUN: pyopt %s -one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --verify-semantics | FileCheck %s
// DIFFERS: buffers/filtered_forall
// RUN: pyopt %s -one-shot-bufferize="allow-unknown-ops dialect-filter=tensor test-analysis-only" | FileCheck %s --check-prefix=FILTERED

// A loop that stays on tensors lends no buffer to write to.
// FILTERED: tensor.parallel_insert_slice {{.*}} ["true", "false", "none"]

!rows = tensor<2x4xi32>
!half = tensor<2xi32>

// CHECK-LABEL: func.func @part_moves_to_a_disjoint_box
// CHECK-NOT:     memref.alloc
func.func @part_moves_to_a_disjoint_box(%t: !rows) -> !rows {
  %r = scf.forall (%i) in (2) shared_outs(%a = %t) -> !rows {
    %left = tensor.extract_slice %a[%i, 0] [1, 2] [1, 1] : !rows to !half
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %left into %a[%i, 2] [1, 2] [1, 1] : !half into !rows
    }
  }
  return %r : !rows
}

// CHECK-LABEL: func.func @one_element_cannot_overlap_itself_in_part
// CHECK-NOT:     memref.alloc
func.func @one_element_cannot_overlap_itself_in_part(%t: !rows, %j: index) -> !rows {
  %r = scf.forall (%i) in (2) shared_outs(%a = %t) -> !rows {
    %one = tensor.extract_slice %a[%i, %j] [1, 1] [1, 1] : !rows to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %a[%i, 1] [1, 1] [1, 1] : tensor<1xi32> into !rows
    }
  }
  return %r : !rows
}

// CHECK-LABEL: func.func @update_goes_back_and_also_beside_itself
// CHECK-NOT:     memref.alloc
func.func @update_goes_back_and_also_beside_itself(%t: !rows, %x: i32) -> !rows {
  %r = scf.forall (%i) in (2) shared_outs(%a = %t) -> !rows {
    %left = tensor.extract_slice %a[%i, 0] [1, 2] [1, 1] : !rows to !half
    %full = linalg.fill ins(%x : i32) outs(%left : !half) -> !half
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %full into %a[%i, 2] [1, 2] [1, 1] : !half into !rows
      tensor.parallel_insert_slice %full into %a[%i, 0] [1, 2] [1, 1] : !half into !rows
    }
  }
  return %r : !rows
}

// CHECK-LABEL: func.func @lone_thread_updates_the_whole
// CHECK-NOT:     memref.alloc
func.func @lone_thread_updates_the_whole(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.forall (%i) in (1) shared_outs(%a = %t) -> tensor<?xi32> {
    %full = linalg.fill ins(%x : i32) outs(%a : tensor<?xi32>) -> tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %full into %a[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    }
  }
  return %r : tensor<?xi32>
}
