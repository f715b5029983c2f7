// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @casts_and_shapes(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[CAST:.+]] = tensor.cast %[[T]] {note} : tensor<4x?xf32> to tensor<*xf32>
// CHECK-NEXT:    %[[V0:.+]] = tensor.bitcast %[[T]] : tensor<4x?xf32> to tensor<4x?xui32>
// CHECK-NEXT:    %[[DIM:.+]] = tensor.dim {note} %[[CAST]], %[[I]] : tensor<*xf32>
// CHECK-NEXT:    %[[RANK:.+]] = tensor.rank %[[CAST]] {note} : tensor<*xf32>
// CHECK-NEXT:    return
func.func @casts_and_shapes(%t: tensor<4x?xf32>, %i: index) {
  %0 = tensor.cast %t {note} : tensor<4x?xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xui32>
  %2 = tensor.dim {note} %0, %i : tensor<*xf32>
  %3 = tensor.rank %0 {note} : tensor<*xf32>
  return
}

// CHECK-LABEL: func.func @making(
// CHECK-SAME:    %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[V0:.+]] = tensor.empty(%[[N]]) {note} : tensor<?x2xf32, "tiled">
// CHECK-NEXT:    %[[SPLAT:.+]] = tensor.splat %[[X]] : tensor<2xf32>
// CHECK-NEXT:    %[[SPLAT_0:.+]] = tensor.splat %[[X]][%[[N]], %[[N]]] {note} : tensor<?x?xf32>
// CHECK-NEXT:    %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[X]], %[[X]] {note} : tensor<2x1xf32>
// CHECK-NEXT:    %[[FROM_ELEMENTS_1:.+]] = tensor.from_elements  : tensor<0xf32>
// CHECK-NEXT:    %[[CONCAT:.+]] = tensor.concat dim(0) %[[SPLAT]], %[[FROM_ELEMENTS_1]] {note} : (tensor<2xf32>, tensor<0xf32>) -> tensor<?xf32>
// CHECK-NEXT:    %[[GENERATED:.+]] = tensor.generate %[[N]] {
// CHECK-NEXT:    ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] {note} : f32
// CHECK-NEXT:    } {note} : tensor<?xf32>
// CHECK-NEXT:    %[[GENERATED_2:.+]] = tensor.generate  {
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } : tensor<f32>
// CHECK-NEXT:    return
func.func @making(%x: f32, %n: index) {
  %0 = tensor.empty(%n) {note} : tensor<?x2xf32, "tiled">
  %1 = tensor.splat %x : tensor<2xf32>
  %2 = tensor.splat %x[%n, %n] {note} : tensor<?x?xf32>
  %3 = tensor.from_elements %x, %x {note} : tensor<2x1xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.concat dim(0) %1, %4 {note} : (tensor<2xf32>, tensor<0xf32>) -> tensor<?xf32>
  %6 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x {note} : f32
  } {note} : tensor<?xf32>
  %7 = tensor.generate {
    tensor.yield %x : f32
  } : tensor<f32>
  return
}

// CHECK-LABEL: func.func @elements(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]: {{.+}}, %[[AT:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED:.+]] = tensor.extract %[[T]][%[[I]], %[[I]]] {note} : tensor<4x5xf32>
// CHECK-NEXT:    %[[INSERTED:.+]] = tensor.insert %[[EXTRACTED]] into %[[T]][%[[I]], %[[I]]] {note} : tensor<4x5xf32>
// CHECK-NEXT:    %[[GATHER:.+]] = tensor.gather %[[T]][%[[AT]]] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4x1xf32>
// CHECK-NEXT:    %[[GATHER_0:.+]] = tensor.gather %[[T]][%[[AT]]] gather_dims([0]) unique {note} : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[SCATTER:.+]] = tensor.scatter %[[GATHER_0]] into %[[T]][%[[AT]]] scatter_dims([0]) unique : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
// CHECK-NEXT:    return
func.func @elements(%t: tensor<4x5xf32>, %i: index, %at: tensor<3x1xi32>) {
  %0 = tensor.extract %t[%i, %i] {note} : tensor<4x5xf32>
  %1 = tensor.insert %0 into %t[%i, %i] {note} : tensor<4x5xf32>
  %2 = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4x1xf32>
  %3 = tensor.gather %t[%at] gather_dims([0]) unique {note} : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  %4 = tensor.scatter %3 into %t[%at] scatter_dims([0]) unique : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
  return
}

// CHECK-LABEL: func.func @slices(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[S:arg[0-9]+]]: {{.+}}, %[[I:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, %[[I]]] [1, 2] {note} : tensor<8x?xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[EXTRACTED_SLICE]] into %[[T]][0, %[[I]]] [1, %[[I]]] [%[[I]], 1] {note} : tensor<?xf32> into tensor<8x?xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[S]][] [] [] : tensor<f32> to tensor<f32>
// CHECK-NEXT:    %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) in (8) shared_outs(%[[ARG4:.+]] = %[[T]]) -> (tensor<8x?xf32>) {
// CHECK-NEXT:    scf.forall.in_parallel {
// CHECK-NEXT:    tensor.parallel_insert_slice %[[S]] into %[[ARG4]][%[[ARG3]], 0] [1, 1] [1, 1] : tensor<f32> into tensor<8x?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @slices(%t: tensor<8x?xf32>, %s: tensor<f32>, %i: index) {
  %0 = tensor.extract_slice %t[%i, 0][1, %i][1, 2] {note} : tensor<8x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[0, %i][1, %i][%i, 1] {note} : tensor<?xf32> into tensor<8x?xf32>
  %2 = tensor.extract_slice %s[][][] : tensor<f32> to tensor<f32>
  %3 = scf.forall (%j) in (8) shared_outs(%out = %t) -> tensor<8x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%j, 0][1, 1][1, 1] : tensor<f32> into tensor<8x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @reshapes(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[ONE:arg[0-9]+]]: {{.+}}, %[[SHAPE:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[EXPANDED:.+]] = tensor.expand_shape %[[T]] {{\[\[}}0, 1], [2]] output_shape [%[[N]], 2, 6] {note} : tensor<?x6xf32> into tensor<?x2x6xf32>
// CHECK-NEXT:    %[[COLLAPSED:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1]] {note} : tensor<?x6xf32> into tensor<?xf32>
// CHECK-NEXT:    %[[COLLAPSED_0:.+]] = tensor.collapse_shape %[[ONE]] [] : tensor<1xf32> into tensor<f32>
// CHECK-NEXT:    %[[RESHAPE:.+]] = tensor.reshape %[[T]](%[[SHAPE]]) {note} : (tensor<?x6xf32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT:    return
func.func @reshapes(%t: tensor<?x6xf32>, %one: tensor<1xf32>, %shape: tensor<?xi32>, %n: index) {
  %0 = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, 2, 6] {note} : tensor<?x6xf32> into tensor<?x2x6xf32>
  %1 = tensor.collapse_shape %t [[0, 1]] {note} : tensor<?x6xf32> into tensor<?xf32>
  %2 = tensor.collapse_shape %one [] : tensor<1xf32> into tensor<f32>
  %3 = tensor.reshape %t(%shape) {note} : (tensor<?x6xf32>, tensor<?xi32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func.func @pad(
// CHECK-SAME:    %[[T:arg[0-9]+]]: {{.+}}, %[[X:arg[0-9]+]]: {{.+}}, %[[N:arg[0-9]+]]:
// CHECK-NEXT:    %[[PADDED:.+]] = tensor.pad %[[T]] nofold low[1, %[[N]]] high[0, 2] {
// CHECK-NEXT:    ^bb0(%[[ARG3:.+]]: index, %[[ARG4:.+]]: index):
// CHECK-NEXT:    tensor.yield %[[X]] : f32
// CHECK-NEXT:    } {note} : tensor<2x?xf32> to tensor<3x8xf32>
// CHECK-NEXT:    return
func.func @pad(%t: tensor<2x?xf32>, %x: f32, %n: index) {
  %0 = tensor.pad %t nofold low[1, %n] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } {note} : tensor<2x?xf32> to tensor<3x8xf32>
  return
}
