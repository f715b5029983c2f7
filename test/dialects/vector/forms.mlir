// The file prints as it is written, from either form.
// RUN: grep -v '^//' %s > %t
// RUN: pyopt %t | diff %t -
// RUN: pyopt %t --mlir-print-op-generic | pyopt | diff %t -
// RUN: %if mlir-opt-22 %{ pyopt %t --mlir-print-op-generic | mlir-opt-22 | diff %t - %}
// RUN: not pyopt %t --syntax=19 2>&1 | FileCheck %s
// CHECK: error: 'vector.broadcast' op has no equivalent in syntax 19
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0, d1) -> (d1, 0)>
module {
  func.func @shapes(%arg0: f32, %arg1: index, %arg2: vector<[4]xf32>) {
    %0 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
    %1 = vector.extract %0[%arg1] : vector<4xf32> from vector<2x4xf32>
    %2 = vector.insert %arg0, %0 [1, %arg1] : f32 into vector<2x4xf32>
    %3 = vector.transpose %0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %4 = vector.shape_cast %0 : vector<2x4xf32> to vector<8xf32>
    %5 = vector.bitcast %1 : vector<4xf32> to vector<2xi64>
    %6 = vector.shuffle %1, %4 [0, -1, 11] : vector<4xf32>, vector<8xf32>
    %7 = vector.interleave %1, %1 : vector<4xf32> -> vector<8xf32>
    %res1, %res2 = vector.deinterleave %1 : vector<4xf32> -> vector<2xf32>
    %8 = vector.extract_strided_slice %0 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
    %9 = vector.insert_strided_slice %res1, %0 {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
    %10 = vector.scalable.insert %1, %arg2[0] : vector<4xf32> into vector<[4]xf32>
    %11 = vector.scalable.extract %arg2[2] : vector<2xf32> from vector<[4]xf32>
    %12:2 = vector.to_elements %11 : vector<2xf32>
    %13 = vector.from_elements %12#1, %12#0 : vector<1x2xf32>
    %14 = vector.step : vector<[4]xindex>
    %vscale = vector.vscale
    return
  }
  func.func @arithmetic(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4x4xf32>) {
    %0 = vector.fma %arg1, %arg1, %arg1 : vector<4xf32>
    %1 = vector.outerproduct %arg1, %arg1, %arg2 {kind = #vector.kind<maximumf>} : vector<4xf32>, vector<4xf32>
    %2 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg1, %arg1, %arg0 : vector<4xf32>, vector<4xf32> into f32
    %3 = vector.reduction <add>, %arg1, %arg0 fastmath<reassoc> : vector<4xf32> into f32
    %4 = vector.multi_reduction <mul>, %arg2, %arg1 [0] : vector<4x4xf32> to vector<4xf32>
    %dest, %accumulated_value = vector.scan <add>, %arg2, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<4x4xf32>, vector<4xf32>
    vector.print %arg1 : vector<4xf32> punctuation <comma>
    vector.print str "done"
    return
  }
  func.func @memory(%arg0: memref<4x4xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi32>, %arg4: tensor<?xf32>) {
    %0 = vector.create_mask %arg1 : vector<4xi1>
    %1 = vector.constant_mask [3] : vector<4xi1>
    %2 = vector.load %arg0[%arg1, %arg1] {alignment = 16 : i64} : memref<4x4xf32>, vector<4xf32>
    vector.store %2, %arg0[%arg1, %arg1] {nontemporal = true} : memref<4x4xf32>, vector<4xf32>
    %3 = vector.maskedload %arg0[%arg1, %arg1], %0, %2 : memref<4x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg0[%arg1, %arg1], %1, %2 : memref<4x4xf32>, vector<4xi1>, vector<4xf32>
    %4 = vector.gather %arg4[%arg1] [%arg3], %0, %2 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %5 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %0 {in_bounds = [false, true], permutation_map = #map2} : memref<4x4xf32>, vector<4x2xf32>
    %6 = vector.mask %0 { vector.transfer_write %2, %arg4[%arg1] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
    %7 = vector.type_cast %arg0 : memref<4x4xf32> to memref<4xvector<4xf32>>
    return
  }
}

