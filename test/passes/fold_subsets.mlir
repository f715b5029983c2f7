// RUN: pyopt %s --fold-tensor-subset-ops --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @rank_expanding_insertions_merge(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]: {{.+}}, %[[Z:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[Z]][%[[I]], 2, 3] [1, 4, 1] [1, 1, 1] : tensor<4xf32> into tensor<8x8x8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<8x8x8xf32>
func.func @rank_expanding_insertions_merge(%x: tensor<4xf32>, %y: tensor<1x4xf32>, %z: tensor<8x8x8xf32>, %i: index) -> tensor<8x8x8xf32> {
  %0 = tensor.insert_slice %x into %y[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %z[%i, 2, 3] [1, 4, 1] [1, 1, 1] : tensor<1x4xf32> into tensor<8x8x8xf32>
  return %1 : tensor<8x8x8xf32>
}

// CHECK-LABEL: func.func @offsets_add_up(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]: {{.+}}, %[[Z:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[J]], %[[I]]]
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[Z]][5, %[[V0]]] [1, %[[N]]] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<?x?xf32>
func.func @offsets_add_up(%x: tensor<?xf32>, %y: tensor<?xf32>, %z: tensor<?x?xf32>, %i: index, %j: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.insert_slice %x into %y[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %z[5, %j] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @parallel_offsets_are_computed_outside(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]: {{.+}}, %[[Z:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG5:.+]]) in (4) shared_outs(%[[ARG6:.+]] = %[[Z]]) -> (tensor<64xf32>) {
// CHECK-NEXT:    %[[V1:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[ARG5]], %[[J]]]
// CHECK-NEXT:    scf.forall.in_parallel {
// CHECK-NEXT:    tensor.parallel_insert_slice %[[X]] into %[[ARG6]][%[[V1]]] [%[[N]]] [1] : tensor<?xf32> into tensor<64xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<64xf32>
func.func @parallel_offsets_are_computed_outside(%x: tensor<?xf32>, %y: tensor<?xf32>, %z: tensor<64xf32>, %j: index, %n: index) -> tensor<64xf32> {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %z) -> tensor<64xf32> {
    %tile = tensor.insert_slice %x into %y[%j] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [%n] [1] : tensor<?xf32> into tensor<64xf32>
    }
  }
  return %0 : tensor<64xf32>
}

// CHECK-LABEL: func.func @partly_filled_tensor_stays(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]: {{.+}}, %[[Z:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[Y]][0] [2] [1] : tensor<2xf32> into tensor<4xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_0:.+]] = tensor.insert_slice %[[INSERTED_SLICE]] into %[[Z]][1] [4] [1] : tensor<4xf32> into tensor<8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE_0]] : tensor<8xf32>
func.func @partly_filled_tensor_stays(%x: tensor<2xf32>, %y: tensor<4xf32>, %z: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.insert_slice %x into %y[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %1 = tensor.insert_slice %0 into %z[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @strided_insertion_stays(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]: {{.+}}, %[[Z:arg[0-9]+]]:
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[Y]][0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_0:.+]] = tensor.insert_slice %[[INSERTED_SLICE]] into %[[Z]][0, 0] [1, 4] [1, 2] : tensor<1x4xf32> into tensor<8x8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE_0]] : tensor<8x8xf32>
func.func @strided_insertion_stays(%x: tensor<4xf32>, %y: tensor<1x4xf32>, %z: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %x into %y[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %z[0, 0] [1, 4] [1, 2] : tensor<1x4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// CHECK-LABEL: func.func @slices_of_slices_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE]][1] [2] [1] : tensor<4xf32> to tensor<2xf32>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE_0]] : tensor<2xf32>
func.func @slices_of_slices_stay(%t: tensor<8xf32>, %i: index) -> tensor<2xf32> {
  %0 = tensor.extract_slice %t[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
