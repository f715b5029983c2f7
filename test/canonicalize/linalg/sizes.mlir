// RUN: pyopt %s --canonicalize=test-convergence --verify-semantics | FileCheck %s

!any = tensor<?xf32>

// CHECK-LABEL: func.func @refining_cast_travels_up
// CHECK-SAME:    (%[[X:.+]]: tensor<?xf32>, %[[V:.+]]: f32, %{{.+}}: index)
// CHECK-NEXT:    %[[EMPTY:.+]] = tensor.empty() : tensor<5xf32>
// CHECK-NEXT:    %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<5xf32>)
// CHECK-NEXT:    %[[IN:.+]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:    %[[EXP:.+]] = linalg.exp ins(%[[IN]] : tensor<5xf32>) outs(%[[FILL]] : tensor<5xf32>)
// CHECK-NEXT:    %[[BACK:.+]] = tensor.cast %[[EXP]] : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT:    return %[[EXP]], %[[BACK]]
func.func @refining_cast_travels_up(%x: !any, %v: f32, %n: index) -> (tensor<5xf32>, !any) {
  %empty = tensor.empty(%n) : !any
  %fill = linalg.fill ins(%v : f32) outs(%empty : !any) -> !any
  %exp = linalg.exp ins(%x : !any) outs(%fill : !any) -> !any
  %cast = tensor.cast %exp : !any to tensor<5xf32>
  return %cast, %exp : tensor<5xf32>, !any
}

func.func private @use(tensor<5xf32>)

// CHECK-LABEL: func.func @guarded_cast_stays
// CHECK-NEXT:    %[[EXP:.+]] = linalg.exp {{.+}} -> tensor<?xf32>
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      tensor.cast %[[EXP]]
func.func @guarded_cast_stays(%x: !any, %is_five: i1) -> !any {
  %exp = linalg.exp ins(%x : !any) outs(%x : !any) -> !any
  scf.if %is_five {
    %cast = tensor.cast %exp : !any to tensor<5xf32>
    func.call @use(%cast) : (tensor<5xf32>) -> ()
  }
  return %exp : !any
}

// CHECK-LABEL: func.func @forgetting_cast_is_absorbed
// CHECK-SAME:    (%[[X:.+]]: tensor<2x3xf32>, %[[INIT:.+]]: tensor<?x?xf32>)
// CHECK-NEXT:    %[[OUT:.+]] = tensor.cast %[[INIT]] : tensor<?x?xf32> to tensor<3x2xf32>
// CHECK-NEXT:    linalg.transpose ins(%[[X]] : tensor<2x3xf32>) outs(%[[OUT]] : tensor<3x2xf32>)
func.func @forgetting_cast_is_absorbed(%x: tensor<2x3xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %t = linalg.transpose ins(%cast : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  return %t : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @contradicting_sizes_stay_apart
// CHECK-NEXT:    %[[EXP:.+]] = linalg.exp {{.+}} -> tensor<4xf32>
// CHECK-NEXT:    tensor.cast %[[EXP]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    tensor.cast %{{.+}} : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:    linalg.log
// DIFFERS: tensors/contradicting_sizes
func.func @contradicting_sizes_stay_apart(%four: tensor<4xf32>, %five: tensor<5xf32>) -> tensor<5xf32> {
  %exp = linalg.exp ins(%four : tensor<4xf32>) outs(%four : tensor<4xf32>) -> tensor<4xf32>
  %cast = tensor.cast %exp : tensor<4xf32> to !any
  %log = linalg.log ins(%cast : !any) outs(%five : tensor<5xf32>) -> tensor<5xf32>
  return %log : tensor<5xf32>
}

// CHECK-LABEL: func.func @windows_spread_nothing
// CHECK-NEXT:    linalg.conv_1d {{.+}} -> tensor<?xf32>
func.func @windows_spread_nothing(%x: tensor<9xf32>, %k: tensor<3xf32>, %y: !any) -> !any {
  %r = linalg.conv_1d ins(%x, %k : tensor<9xf32>, tensor<3xf32>) outs(%y : !any) -> !any
  return %r : !any
}

// CHECK-LABEL: func.func @dim_of_result
// CHECK-SAME:    (%{{.+}}: tensor<?xf32>, %[[INIT:.+]]: tensor<?xf32>)
// CHECK-NOT:     linalg.exp
// CHECK:         tensor.dim %[[INIT]]
func.func @dim_of_result(%x: !any, %init: !any) -> index {
  %c0 = arith.constant 0 : index
  %exp = linalg.exp ins(%x : !any) outs(%init : !any) -> !any
  %n = tensor.dim %exp, %c0 : !any
  return %n : index
}

// CHECK-LABEL: func.func @buffers
// CHECK-SAME:    (%[[V:.+]]: f32, %[[FOUR:.+]]: memref<4xf32>,
// CHECK-NEXT:    linalg.fill ins(%[[V]] : f32) outs(%[[FOUR]] : memref<4xf32>)
// CHECK-NEXT:    return
func.func @buffers(%v: f32, %four: memref<4xf32>, %none: memref<0xf32>) {
  %cast = memref.cast %four : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%v : f32) outs(%cast : memref<?xf32>)
  linalg.fill ins(%v : f32) outs(%none : memref<0xf32>)
  return
}

// CHECK-LABEL: func.func @index_of_one_iteration
// CHECK-NEXT:    %[[ZERO:.+]] = arith.constant 0 : index
// CHECK:         linalg.yield %[[ZERO]]
func.func @index_of_one_iteration(%out: memref<1xindex>) {
  linalg.map outs(%out : memref<1xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}
