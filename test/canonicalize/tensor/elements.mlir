// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @extract_of_constants(
// CHECK-SAME:    %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
// CHECK-NEXT:    %[[C7_I32:.+]] = arith.constant 7 : i32
// CHECK-NEXT:    %[[C3_I32:.+]] = arith.constant 3 : i32
// CHECK-NEXT:    %[[C9_I32:.+]] = arith.constant 9 : i32
// CHECK-NEXT:    %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[CST]][%[[I]], %[[C0]]] : tensor<2x2xi32>
// CHECK-NEXT:    return %[[C7_I32]], %[[C3_I32]], %[[C9_I32]], %[[C0_I32]], %[[EXTRACTED]] : i32, i32, i32, i32, i32
func.func @extract_of_constants(%i: index) -> (i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %splat = arith.constant dense<7> : tensor<2x2xi32>
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %sparse = arith.constant sparse<[[0, 1]], [9]> : tensor<2x2xi32>
  %0 = tensor.extract %splat[%i, %i] : tensor<2x2xi32>
  %1 = tensor.extract %dense[%c1, %c0] : tensor<2x2xi32>
  %2 = tensor.extract %sparse[%c0, %c1] : tensor<2x2xi32>
  %3 = tensor.extract %sparse[%c1, %c1] : tensor<2x2xi32>
  %4 = tensor.extract %dense[%i, %c0] : tensor<2x2xi32>
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: func.func @extract_of_resource_stays(
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense_resource<__elided__> : tensor<2xi32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[CST]][%[[C0]]] : tensor<2xi32>
// CHECK-NEXT:    return %[[EXTRACTED]] : i32
func.func @extract_of_resource_stays() -> i32 {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense_resource<__elided__> : tensor<2xi32>
  %0 = tensor.extract %t[%c0] : tensor<2xi32>
  return %0 : i32
}

// CHECK-LABEL: func.func @extract_of_elements(
// CHECK-SAME:    %[[A:arg[0-9]+]]: {{.+}}, %[[B:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C9:.+]] = arith.constant 9 : index
// CHECK-NEXT:    %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[A]], %[[A]], %[[B]], %[[A]] : tensor<2x2xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[FROM_ELEMENTS]][%[[C9]], %[[C0]]] : tensor<2x2xf32>
// CHECK-NEXT:    %[[EXTRACTED_0:.+]] = tensor.extract %[[FROM_ELEMENTS]][%[[C0]], %[[C9]]] : tensor<2x2xf32>
// CHECK-NEXT:    return %[[B]], %[[EXTRACTED]], %[[EXTRACTED_0]] : f32, f32, f32
func.func @extract_of_elements(%a: f32, %b: f32) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %t = tensor.from_elements %a, %a, %b, %a : tensor<2x2xf32>
  %0 = tensor.extract %t[%c1, %c0] : tensor<2x2xf32>
  %1 = tensor.extract %t[%c9, %c0] : tensor<2x2xf32>
  %2 = tensor.extract %t[%c0, %c9] : tensor<2x2xf32>
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: func.func @extract_of_insert(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[INSERTED:.+]] = tensor.insert %[[X]] into %[[T]][%[[C0]]] : tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_0:.+]] = tensor.insert %[[X]] into %[[T]][%[[I]]] : tensor<?xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[INSERTED]][%[[C1]]] : tensor<?xf32>
// CHECK-NEXT:    %[[EXTRACTED_1:.+]] = tensor.extract %[[INSERTED_0]][%[[I]]] : tensor<?xf32>
// CHECK-NEXT:    return %[[X]], %[[EXTRACTED]], %[[EXTRACTED_1]] : f32, f32, f32
func.func @extract_of_insert(%x: f32, %t: tensor<?xf32>, %i: index) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.insert %x into %t[%c0] : tensor<?xf32>
  %any = tensor.insert %x into %t[%i] : tensor<?xf32>
  %0 = tensor.extract %first[%c0] : tensor<?xf32>
  %1 = tensor.extract %first[%c1] : tensor<?xf32>
  %2 = tensor.extract %any[%i] : tensor<?xf32>
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: func.func @extract_of_splat_op_stays(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[SPLAT:.+]] = tensor.splat %[[X]] : tensor<4xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[SPLAT]][%[[I]]] : tensor<4xf32>
// CHECK-NEXT:    return %[[EXTRACTED]] : f32
func.func @extract_of_splat_op_stays(%x: f32, %i: index) -> f32 {
  %t = tensor.splat %x : tensor<4xf32>
  %0 = tensor.extract %t[%i] : tensor<4xf32>
  return %0 : f32
}

// CHECK-LABEL: func.func @extract_of_casts(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[U:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[U]] : tensor<*xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[T]][%[[I]]] : tensor<?xf32>
// CHECK-NEXT:    %[[EXTRACTED_0:.+]] = tensor.extract %[[CAST]][%[[I]]] : tensor<4xf32>
// CHECK-NEXT:    return %[[EXTRACTED]], %[[EXTRACTED_0]] : f32, f32
func.func @extract_of_casts(%t: tensor<?xf32>, %u: tensor<*xf32>, %i: index) -> (f32, f32) {
  %ranked = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %unranked = tensor.cast %u : tensor<*xf32> to tensor<4xf32>
  %0 = tensor.extract %ranked[%i] : tensor<4xf32>
  %1 = tensor.extract %unranked[%i] : tensor<4xf32>
  return %0, %1 : f32, f32
}

// CHECK-LABEL: func.func @extract_of_index_cast(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[T]][%[[I]]] : tensor<4xi32>
// CHECK-NEXT:    %[[V0:.+]] = arith.index_cast %[[EXTRACTED]] : i32 to index
// CHECK-NEXT:    return %[[V0]] : index
func.func @extract_of_index_cast(%t: tensor<4xi32>, %i: index) -> index {
  %0 = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %0[%i] : tensor<4xindex>
  return %1 : index
}

// CHECK-LABEL: func.func @extract_of_collapse_stays(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] : tensor<2x3xf32> into tensor<6xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[COLLAPSED]][%[[I]]] : tensor<6xf32>
// CHECK-NEXT:    return %[[EXTRACTED]] : f32
func.func @extract_of_collapse_stays(%t: tensor<2x3xf32>, %i: index) -> f32 {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %1 = tensor.extract %0[%i] : tensor<6xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @extract_of_generate(
// CHECK-SAME:    %[[N:arg[0-9]+]]: {{.+}}, %[[K:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = arith.muli %[[K]], %[[K]] : index
// CHECK-NEXT:    return %[[V0]] : index
func.func @extract_of_generate(%n: index, %k: index) -> index {
  %t = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %t[%k] : tensor<?xindex>
  return %0 : index
}

// CHECK-LABEL: func.func @extract_of_generate_that_reads(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[K:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[M]][%[[K]]] : memref<4xf32>
// CHECK-NEXT:    return %[[V0]] : f32
func.func @extract_of_generate_that_reads(%m: memref<4xf32>, %k: index) -> f32 {
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  %0 = tensor.extract %t[%k] : tensor<4xf32>
  return %0 : f32
}

// CHECK-LABEL: func.func @read_does_not_move_past_a_write(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[K:arg[0-9]+]]: {{.+}}, %[[Y:arg[0-9]+]]:
// CHECK-NEXT:    %[[GENERATED:.+]] = tensor.generate  {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[M]][%[[ARG3]]] : memref<4xf32>
// CHECK-NEXT:    tensor.yield %[[V0]] : f32
// CHECK-NEXT:    } : tensor<4xf32>
// CHECK-NEXT:    memref.store %[[Y]], %[[M]][%[[K]]] : memref<4xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[GENERATED]][%[[K]]] : tensor<4xf32>
// CHECK-NEXT:    return %[[EXTRACTED]] : f32
// DIFFERS: tensors/generated_element
func.func @read_does_not_move_past_a_write(%m: memref<4xf32>, %k: index, %y: f32) -> f32 {
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  memref.store %y, %m[%k] : memref<4xf32>
  %0 = tensor.extract %t[%k] : tensor<4xf32>
  return %0 : f32
}

// CHECK-LABEL: func.func @extract_of_generate_that_writes(
// CHECK-SAME:    %[[M:arg[0-9]+]]: {{.+}}, %[[K:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]:
// CHECK-NEXT:    %[[GENERATED:.+]] = tensor.generate  {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT:    memref.store %[[X]], %[[M]][%[[ARG3]]] : memref<4xf32>
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<4xf32>
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[GENERATED]][%[[K]]] : tensor<4xf32>
// CHECK-NEXT:    return %[[EXTRACTED]] : f32
func.func @extract_of_generate_that_writes(%m: memref<4xf32>, %k: index, %x: f32) -> f32 {
  %t = tensor.generate {
  ^bb0(%i: index):
    memref.store %x, %m[%i] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  %0 = tensor.extract %t[%k] : tensor<4xf32>
  return %0 : f32
}

// CHECK-LABEL: func.func @insert_into_constants(
// CHECK-SAME:    %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CST:.+]] = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    %[[CST_0:.+]] = arith.constant dense<0.000000e+00> : tensor<2xf32>
// CHECK-NEXT:    %[[INSERTED:.+]] = tensor.insert %[[CST]] into %[[CST_0]][%[[I]]] : tensor<2xf32>
// CHECK-NEXT:    %[[INSERTED_1:.+]] = tensor.insert %[[CST]] into %[[CST_0]][%[[C0]]] : tensor<2xf32>
// CHECK-NEXT:    return %[[CST_0]], %[[INSERTED]], %[[INSERTED_1]] : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
func.func @insert_into_constants(%i: index) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %t = arith.constant dense<0.0> : tensor<2xf32>
  %0 = tensor.insert %zero into %t[%i] : tensor<2xf32>
  %1 = tensor.insert %negative into %t[%i] : tensor<2xf32>
  %2 = tensor.insert %negative into %t[%c0] : tensor<2xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @gather_of_splat(
// CHECK-SAME:    %[[C:arg[0-9]+]]:
// CHECK-NEXT:    %[[CST:.+]] = arith.constant dense<2.000000e+00> : tensor<3x5xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<3x5xf32>
func.func @gather_of_splat(%c: tensor<3x1xindex>) -> tensor<3x5xf32> {
  %t = arith.constant dense<2.0> : tensor<4x5xf32>
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}
