// RUN: pyopt %s -lower-vector-mask -lower-vector-multi-reduction -convert-vector-to-scf --verify-semantics | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: pyopt %s -lower-vector-mask -lower-vector-multi-reduction=lowering-strategy=inner-reduction -convert-vector-to-scf="full-unroll lower-tensors lower-scalable" --verify-semantics | FileCheck %s --check-prefixes=CHECK,OTHER
// RUN: pyopt %s -convert-vector-to-scf --explain 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

// WHY-DAG: it is inside a vector.mask
// WHY-DAG: it is on a tensor
// WHY-DAG: a scalable dimension cannot be unrolled

// CHECK-LABEL: @masked_matrix
// CHECK-NOT:     vector.mask
// DEFAULT:       memref.alloca() : memref<vector<2x3xi1>>
// DEFAULT:       scf.for
// DEFAULT:         scf.if
// DEFAULT:           %[[LANES:.+]] = memref.load {{.+}} : memref<2xvector<3xi1>>
// DEFAULT-NEXT:      vector.transfer_read %{{.+}}, %arg2, %[[LANES]]
// OTHER-NOT:     memref.alloca
// OTHER-COUNT-2: vector.transfer_read {{.+}} vector<3xi32>
// DIFFERS: vector/lowering_inside_mask
func.func @masked_matrix(%m: memref<?x?xi32>, %i: index, %pad: i32, %on: vector<2x3xi1>) -> vector<2x3xi32> {
  %r = vector.mask %on { vector.transfer_read %m[%i, %i], %pad : memref<?x?xi32>, vector<2x3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
  return %r : vector<2x3xi32>
}

// CHECK-LABEL: @one_buffer_for_all_levels
// DEFAULT:       memref.alloca
// DEFAULT-NOT:   memref.alloca
// DEFAULT:       vector.type_cast {{.+}} to memref<2x2xvector<2xi32>>
// OTHER-COUNT-4: vector.transfer_write
func.func @one_buffer_for_all_levels(%m: memref<3x3x3xi32>, %i: index, %v: vector<2x2x2xi32>) {
  vector.transfer_write %v, %m[%i, %i, %i] : vector<2x2x2xi32>, memref<3x3x3xi32>
  return
}

// CHECK-LABEL: @column_by_elements
// CHECK:         scf.for
// CHECK:           memref.load
func.func @column_by_elements(%m: memref<4x4xi32>, %i: index, %pad: i32) -> vector<3xi32> {
  %r = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<4x4xi32>, vector<3xi32>
  return %r : vector<3xi32>
}

// CHECK-LABEL: @tensors_on_request
// DEFAULT:       vector.transfer_write {{.+}} : vector<2x2xi32>
// OTHER-COUNT-2: vector.transfer_write {{.+}} : vector<2xi32>
func.func @tensors_on_request(%t: tensor<3x3xi32>, %i: index, %v: vector<2x2xi32>) -> tensor<3x3xi32> {
  %r = vector.transfer_write %v, %t[%i, %i] : vector<2x2xi32>, tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @scalable_transpose_on_request
// DEFAULT:       vector.transpose
// OTHER:         scf.for
// OTHER:           vector.from_elements
func.func @scalable_transpose_on_request(%m: memref<8x2xi32>, %v: vector<2x[2]xi32>) {
  %c0 = arith.constant 0 : index
  %t = vector.transpose %v, [1, 0] : vector<2x[2]xi32> to vector<[2]x2xi32>
  vector.transfer_write %t, %m[%c0, %c0] {in_bounds = [true, true]} : vector<[2]x2xi32>, memref<8x2xi32>
  return
}

// CHECK-LABEL: @print_by_elements
// CHECK:         arith.extsi {{.+}} to vector<2x2xi8>
// CHECK-COUNT-2: vector.print punctuation <open>
// CHECK:         vector.print %{{.+}} : i8 punctuation <no_punctuation>
func.func @print_by_elements(%v: vector<2x2xi4>) {
  vector.print %v : vector<2x2xi4>
  return
}

// CHECK-LABEL: @reduction_by_rows
// DEFAULT:       vector.transpose %arg0, [0, 2, 1]
// DEFAULT-COUNT-4: arith.maxsi {{.+}} : vector<3xi32>
// OTHER:         vector.transpose %arg0, [1, 0, 2]
// OTHER-COUNT-3: vector.reduction <maxsi>, {{.+}} : vector<4xi32>
func.func @reduction_by_rows(%v: vector<2x3x2xi32>, %acc: vector<3xi32>) -> vector<3xi32> {
  %r = vector.multi_reduction <maxsi>, %v, %acc [0, 2] : vector<2x3x2xi32> to vector<3xi32>
  return %r : vector<3xi32>
}
