// RUN: pyopt %s -convert-vector-to-llvm | FileCheck %s

// No other op could see that the lanes are packed, and so they are, as in mlir-opt.
// CHECK-LABEL: func.func @only_access
// CHECK:         llvm.store %{{.+}} : vector<8xi4>
func.func @only_access(%lanes: vector<8xi4>, %i: index) {
  %m = memref.alloc() : memref<16xi4>
  vector.store %lanes, %m[%i] : memref<16xi4>, vector<8xi4>
  memref.dealloc %m : memref<16xi4>
  return
}
