// RUN: pyopt %s -linalg-fusion -canonicalize --verify-semantics | FileCheck %s
// RUN: pyopt %s -test-linalg-greedy-fusion --verify-semantics | FileCheck %s --check-prefix=GREEDY
// RUN: pyopt %s -linalg-fusion --explain 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

// CHECK-LABEL: func.func @rank_reducing_slice
// CHECK: scf.for
// CHECK: %[[TILE:.+]] = linalg.mul {{.+}} -> tensor<1x2xi32>
// CHECK-NEXT: tensor.collapse_shape %[[TILE]]
func.func @rank_reducing_slice(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = linalg.mul ins(%x, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @strided_slice
// CHECK: scf.for
// CHECK: %[[SPAN:.+]] = linalg.mul {{.+}} -> tensor<1x4xi32>
// CHECK-NEXT: tensor.extract_slice %[[SPAN]][0, 0] [1, 2] [1, 3]
// DIFFERS: tiling/fused_slice
func.func @strided_slice(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = linalg.mul ins(%x, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 3] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @slice_of_slice
// CHECK: scf.for
// CHECK: tensor.extract_slice %arg0[2, %{{.+}}] [1, 2] [1, 1]
// CHECK: linalg.mul {{.+}} -> tensor<1x2xi32>
// DIFFERS: tiling/fused_slice
func.func @slice_of_slice(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = linalg.mul ins(%x, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %row = tensor.extract_slice %whole[2, 3] [1, 3] [1, 1] : tensor<4x6xi32> to tensor<3xi32>
    %part = tensor.extract_slice %row[%i] [2] [1] : tensor<3xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @chain
// CHECK: scf.for
// CHECK: %[[FIRST:.+]] = linalg.sub {{.+}} -> tensor<1x2xi32>
// CHECK: linalg.mul ins(%[[FIRST]],
func.func @chain(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %first = linalg.sub ins(%x, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %whole = linalg.mul ins(%first, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @transposed_second_result
// CHECK: scf.for %[[I:[a-z0-9]+]]
// CHECK: tensor.extract_slice %arg3[1, %[[I]]] [2, 1]
// CHECK: %[[TILE:.+]]:2 = linalg.generic
// CHECK: tensor.collapse_shape %[[TILE]]#1
func.func @transposed_second_result(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>, %z: tensor<6x4xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %other, %whole = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%z : tensor<6x4xi32>) outs(%z, %y : tensor<6x4xi32>, tensor<4x6xi32>) {
  ^bb0(%in: i32, %a: i32, %b: i32):
    %j = linalg.index 1 : index
    %number = arith.index_cast %j : index to i32
    %shifted = arith.addi %in, %number : i32
    linalg.yield %in, %shifted : i32, i32
  } -> (tensor<6x4xi32>, tensor<4x6xi32>)
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @running_sum
// CHECK: linalg.generic
// CHECK: scf.for
// CHECK-NOT: linalg.generic
// CHECK: return
// WHY-DAG: the result depends on a reduction over one of its own loops
// DIFFERS: tiling/fused_slice
func.func @running_sum(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>, %z: tensor<4xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole, %other = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x6xi32>) outs(%y, %z : tensor<4x6xi32>, tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32, %total: i32):
    %more = arith.addi %in, %total : i32
    linalg.yield %more, %more : i32, i32
  } -> (tensor<4x6xi32>, tensor<4xi32>)
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @partly_written_result
// CHECK: linalg.generic
// CHECK: scf.for
// CHECK-NOT: linalg.generic
// CHECK: return
// WHY-DAG: the producer's result is not indexed by plain loops
// DIFFERS: tiling/fused_slice
func.func @partly_written_result(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>, %z: tensor<4xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, 1)>], iterator_types = ["parallel"]}
      ins(%z : tensor<4xi32>) outs(%y : tensor<4x6xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> (tensor<4x6xi32>)
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @side_effects
// CHECK: linalg.generic
// CHECK: scf.for
// CHECK-NOT: linalg.generic
// CHECK: return
// WHY-DAG: the producer may have side effects
// DIFFERS: tiling/fused_slice
func.func @side_effects(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>, %log: memref<i32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) {
  ^bb0(%in: i32, %out: i32):
    %old = memref.atomic_rmw addi %in, %log[] : (i32, memref<i32>) -> i32
    linalg.yield %old : i32
  } -> (tensor<4x6xi32>)
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @stride_of_unknown_sign
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
// WHY-DAG: a stride of the slice is not a positive constant
// DIFFERS: tiling/fused_slice
func.func @stride_of_unknown_sign(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %whole = linalg.mul ins(%x, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[0, 0] [1, 2] [1, %i] : tensor<4x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @slice_of_pad
// GREEDY-LABEL: func.func @slice_of_pad
// GREEDY: scf.for
// GREEDY: } else {
// GREEDY-NEXT: tensor.extract_slice
// GREEDY: tensor.pad
func.func @slice_of_pad(%x: tensor<4x6xi32>, %y: tensor<4x6xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %inner = linalg.mul ins(%x, %y : tensor<4x6xi32>, tensor<4x6xi32>) outs(%y : tensor<4x6xi32>) -> tensor<4x6xi32>
  %whole = tensor.pad %inner low[1, 0] high[0, 0] {
  ^bb0(%r: index, %c: index):
    tensor.yield %zero : i32
  } : tensor<4x6xi32> to tensor<5x6xi32>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %start) -> tensor<2xi32> {
    %part = tensor.extract_slice %whole[%i, 1] [1, 2] [1, 1] : tensor<5x6xi32> to tensor<2xi32>
    %next = linalg.add ins(%part, %sum : tensor<2xi32>, tensor<2xi32>) outs(%sum : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
