// RUN: pyopt %s --allow-unregistered-dialect --canonicalize=test-convergence --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @pad_by_nothing(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[U]] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] nofold low[0] high[0] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT:    return %[[T]], %[[CAST]], %[[PADDED]] : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
func.func @pad_by_nothing(%t: tensor<4xf32>, %u: tensor<?xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = tensor.pad %t low[0] high[0] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.pad %u low[0] high[0] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %2 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @pad_to_the_same_size(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    return %[[T]] : tensor<4xf32>
func.func @pad_to_the_same_size(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  %0 = tensor.pad %t low[%n] high[%n] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pad_of_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] low[1] high[2] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } {kept} : tensor<4xf32> to tensor<7xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<7xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[PADDED_0:.+]] = tensor.pad %[[T]] low[1] high[%[[N]]] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[CAST]], %[[PADDED_0]] : tensor<?xf32>, tensor<?xf32>
func.func @pad_of_cast(%t: tensor<4xf32>, %x: f32, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } {kept} : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.pad %0 low[1] high[%n] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @pad_takes_a_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] low[1] high[2] {
// CHECK-NEXT:    ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT:    return %[[PADDED]] : tensor<8xf32>
func.func @pad_takes_a_cast(%t: tensor<?xf32>, %x: f32) -> tensor<8xf32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @guarded_cast_stays(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[FITS:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] low[1] high[2] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    scf.if %[[FITS]] {
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT:    "test.use"(%[[CAST]]) : (tensor<8xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// DIFFERS: tensors/guarded_cast
func.func @guarded_cast_stays(%t: tensor<?xf32>, %x: f32, %fits: i1) {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  scf.if %fits {
    %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
    "test.use"(%1) : (tensor<8xf32>) -> ()
  }
  return
}

// CHECK-LABEL: func.func @constant_amounts_become_static(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] nofold low[1, 1] high[1, %[[N]]] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index, %[[ARG4:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<4x?xf32> to tensor<6x?xf32>
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<6x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:    return %[[CAST]] : tensor<?x?xf32>
func.func @constant_amounts_become_static(%t: tensor<4x?xf32>, %x: f32, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t nofold low[%c1, %c1] high[%c1, %n] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @amounts_stay_unless_the_type_gains(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] low[%[[C1]]] high[%[[C1]]] {
// CHECK-NEXT:    ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[PADDED]] : tensor<?xf32>
func.func @amounts_stay_unless_the_type_gains(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[%c1] high[%c1] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @pads_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[N]], %[[M]]]
// CHECK-NEXT:    %[[V1:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[N]]]
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] low[%[[V1]]] high[%[[V0]]] {
// CHECK-NEXT:    ^bb0(%[[ARG4:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[PADDED]] : tensor<?xf32>
func.func @pads_merge(%t: tensor<?xf32>, %x: f32, %m: index, %n: index) -> tensor<?xf32> {
  %0 = tensor.pad %t low[1] high[%m] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[%n] high[%n] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @pads_of_different_values_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] low[1] high[1] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT:    %[[PADDED_0:.+]] = tensor.pad %[[PADDED]] low[1] high[1] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[Y]] : f32
// CHECK-NEXT:    } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT:    return %[[PADDED_0]] : tensor<8xf32>
func.func @pads_of_different_values_stay(%t: tensor<4xf32>, %x: f32, %y: f32) -> tensor<8xf32> {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%a: index):
    tensor.yield %y : f32
  } : tensor<6xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @nofold_pads_stay_apart(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] nofold low[1] high[1] {
// CHECK-NEXT:    ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT:    %[[PADDED_0:.+]] = tensor.pad %[[PADDED]] low[1] high[1] {
// CHECK-NEXT:    ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT:    return %[[PADDED_0]] : tensor<8xf32>
func.func @nofold_pads_stay_apart(%t: tensor<4xf32>, %x: f32) -> tensor<8xf32> {
  %0 = tensor.pad %t nofold low[1] high[1] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @padded_tiles_merge(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], %[[J]]] [%[[M]], %[[N]]] [1, 1] : tensor<32x32xf32> to tensor<?x?xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] nofold low[0, 0] high[%[[I]], %[[J]]] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<?x?xf32> to tensor<8x4xf32>
// CHECK-NEXT:    return %[[PADDED]] : tensor<8x4xf32>
func.func @padded_tiles_merge(%t: tensor<32x32xf32>, %i: index, %j: index, %m: index, %n: index, %x: f32) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[%i, 0] [%m, 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%i, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %tile = tensor.extract_slice %tall[0, %j] [8, %n] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %0 = tensor.pad %tile nofold low[0, 0] high[0, %j] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

// CHECK-LABEL: func.func @tiles_moving_twice_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], 2] [%[[M]], 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0] high[%[[I]], 0] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<?x16xf32> to tensor<8x16xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[PADDED]][0, %[[J]]] [8, %[[N]]] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
// CHECK-NEXT:    %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_0]] nofold low[0, 0] high[0, %[[J]]] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<8x?xf32> to tensor<8x4xf32>
// CHECK-NEXT:    return %[[PADDED_1]] : tensor<8x4xf32>
func.func @tiles_moving_twice_stay(%t: tensor<32x32xf32>, %i: index, %j: index, %m: index, %n: index, %x: f32) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[%i, 2] [%m, 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%i, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %tile = tensor.extract_slice %tall[0, %j] [8, %n] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %0 = tensor.pad %tile nofold low[0, 0] high[0, %j] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

// CHECK-LABEL: func.func @tiles_with_low_border_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], 0] [%[[M]], 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[1, 0] high[%[[I]], 0] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<?x16xf32> to tensor<8x16xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[PADDED]][0, %[[J]]] [8, %[[N]]] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
// CHECK-NEXT:    %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_0]] nofold low[0, 0] high[0, %[[J]]] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<8x?xf32> to tensor<8x4xf32>
// CHECK-NEXT:    return %[[PADDED_1]] : tensor<8x4xf32>
func.func @tiles_with_low_border_stay(%t: tensor<32x32xf32>, %i: index, %j: index, %m: index, %n: index, %x: f32) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[%i, 0] [%m, 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[1, 0] high[%i, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %tile = tensor.extract_slice %tall[0, %j] [8, %n] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %0 = tensor.pad %tile nofold low[0, 0] high[0, %j] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

// CHECK-LABEL: func.func @tiles_cutting_a_border_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], 0] [%[[M]], 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0] high[%[[I]], 0] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<?x16xf32> to tensor<8x16xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[PADDED]][%[[I]], %[[J]]] [8, %[[N]]] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
// CHECK-NEXT:    %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_0]] nofold low[0, 0] high[0, %[[J]]] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<8x?xf32> to tensor<8x4xf32>
// CHECK-NEXT:    return %[[PADDED_1]] : tensor<8x4xf32>
func.func @tiles_cutting_a_border_stay(%t: tensor<32x32xf32>, %i: index, %j: index, %m: index, %n: index, %x: f32) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[%i, 0] [%m, 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%i, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %tile = tensor.extract_slice %tall[%i, %j] [8, %n] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %0 = tensor.pad %tile nofold low[0, 0] high[0, %j] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

// CHECK-LABEL: func.func @tiles_of_other_value_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], 0] [%[[M]], 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0] high[%[[I]], 0] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<?x16xf32> to tensor<8x16xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[PADDED]][0, %[[J]]] [8, %[[N]]] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
// CHECK-NEXT:    %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_0]] nofold low[0, 0] high[0, %[[J]]] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<8x?xf32> to tensor<8x4xf32>
// CHECK-NEXT:    return %[[PADDED_1]] : tensor<8x4xf32>
func.func @tiles_of_other_value_stay(%t: tensor<32x32xf32>, %i: index, %j: index, %m: index, %n: index, %x: f32) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[%i, 0] [%m, 16] [1, 1] : tensor<32x32xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%i, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %tile = tensor.extract_slice %tall[0, %j] [8, %n] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %0 = tensor.pad %tile nofold low[0, 0] high[0, %j] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

// CHECK-LABEL: func.func @strided_tiles_stay(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[J:arg[0-9]+]]: {{.+}}, %[[M:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], 0] [%[[M]], 16] [1, 2] : tensor<32x32xf32> to tensor<?x16xf32>
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0] high[%[[I]], 0] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<?x16xf32> to tensor<8x16xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[PADDED]][0, %[[J]]] [8, %[[N]]] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
// CHECK-NEXT:    %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_0]] nofold low[0, 0] high[0, %[[J]]] {
// CHECK-NEXT:    ^bb0(%[[ARG6:.+]]: index, %[[ARG7:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[CST]] : f32
// CHECK-NEXT:    } : tensor<8x?xf32> to tensor<8x4xf32>
// CHECK-NEXT:    return %[[PADDED_1]] : tensor<8x4xf32>
func.func @strided_tiles_stay(%t: tensor<32x32xf32>, %i: index, %j: index, %m: index, %n: index, %x: f32) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[%i, 0] [%m, 16] [1, 2] : tensor<32x32xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%i, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %tile = tensor.extract_slice %tall[0, %j] [8, %n] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %0 = tensor.pad %tile nofold low[0, 0] high[0, %j] {
  ^bb0(%a: index, %b: index):
    tensor.yield %zero : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}
