// REQUIRES: mlir-opt-16, mlir-opt-19
// RUN: sed 's/: vector<4xf32> from/:/' %s | mlir-opt-16 --emit-bytecode | pyopt | FileCheck %s
// RUN: mlir-opt-19 %s --emit-bytecode | pyopt | FileCheck %s

// CHECK-LABEL: @lists_that_became_arrays
// CHECK:         vector.transfer_read
// CHECK-NEXT:    vector.extract %{{.+}}[1] :
// CHECK-NEXT:    vector.transpose %{{.+}}, [1, 0] :
// CHECK-NEXT:    vector.shuffle %{{.+}}, %{{.+}} [0, 5] :
// CHECK-NEXT:    vector.constant_mask [1, 2] :
// CHECK-NEXT:    vector.multi_reduction <add>, %{{.+}}, %{{.+}} [0] :
func.func @lists_that_became_arrays(%m: memref<?x?xf32>, %i: index, %x: f32) {
  %v = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<2x4xf32>
  %row = vector.extract %v[1] : vector<4xf32> from vector<2x4xf32>
  %0 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %1 = vector.shuffle %row, %row [0, 5] : vector<4xf32>, vector<4xf32>
  %2 = vector.constant_mask [1, 2] : vector<2x4xi1>
  %3 = vector.multi_reduction <add>, %v, %row [0] : vector<2x4xf32> to vector<4xf32>
  return
}
