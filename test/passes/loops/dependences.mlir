// What the dependence analysis sees, shown by which loops become parallel or are tiled.
// RUN: pyopt %s -affine-parallelize --explain -o /dev/null 2>&1 | FileCheck %s
// RUN: pyopt %s -affine-loop-tile=tile-size=2 --explain -o /dev/null 2>&1 | FileCheck %s --check-prefix=TILE

// CHECK-LABEL: on @skewed
// CHECK-NEXT:  fired
// CHECK-NEXT:  declined {{.*}} the affine.store at 15:7 and the affine.load at 14:12 may touch one element, in direction (<)
// TILE-LABEL:  on @skewed
// TILE-NEXT:   declined {{.*}} the affine.store at {{.+}} and the affine.load at {{.+}} may touch one element, in direction (<, >)
// DIFFERS: loops/tile_unknown_dependence
func.func @skewed(%a: memref<8x8xi32>) {
  affine.for %i = 1 to 7 {
    affine.for %j = 0 to 6 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<8x8xi32>
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: on @steps_and_conditions_keep_accesses_apart
// CHECK-NEXT:  fired
// CHECK-NOT:   declined
func.func @steps_and_conditions_keep_accesses_apart(%a: memref<16xi32>) {
  affine.for %i = 0 to 8 step 2 {
    %x = affine.load %a[%i + 1] : memref<16xi32>
    affine.store %x, %a[%i] : memref<16xi32>
  }
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (3 - i >= 0)>(%i) {
      %x = affine.load %a[%i + 4] : memref<16xi32>
      affine.store %x, %a[%i] : memref<16xi32>
    }
  }
  return
}

// CHECK-LABEL: on @distant_view
// CHECK-NEXT:  fired
func.func @distant_view(%a: memref<8xi32>) {
  %view = memref.subview %a[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %view[%i] : memref<4xi32, strided<[1], offset: 4>>
  }
  return
}

// CHECK-LABEL: on @lanes_overlap
// CHECK-NEXT:  fired
// CHECK-NEXT:  declined {{.*}} the affine.vector_store at {{.+}} and itself may touch one element
// DIFFERS: loops/parallelize_lanes
func.func @lanes_overlap(%a: memref<16xi32>, %v: vector<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.vector_store %v, %a[%i * 4] : memref<16xi32>, vector<4xi32>
  }
  affine.for %i = 0 to 4 {
    affine.vector_store %v, %a[%i * 3] : memref<16xi32>, vector<4xi32>
  }
  return
}

// TILE-LABEL:  on @vector_ops_touch_only_their_lanes
// TILE-NEXT:   fired
// TILE-NEXT:   declined {{.*}} the vector.transfer_write at {{.+}} may touch one element, in direction (<, >)
// DIFFERS: loops/tile_unknown_dependence
func.func @vector_ops_touch_only_their_lanes(%a: memref<8x16xi32>, %v: vector<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 16 step 4 {
      %x = vector.load %a[%i, %j] : memref<8x16xi32>, vector<4xi32>
      vector.transfer_write %x, %a[%i, %j] : vector<4xi32>, memref<8x16xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %k = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      vector.transfer_write %v, %a[%i, %k] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, memref<8x16xi32>
    }
  }
  return
}

// TILE-LABEL:  on @calls
// TILE-NEXT:   fired
// TILE-NEXT:   declined {{.*}} the func.call at {{.+}} and itself may touch the same memory
// DIFFERS: loops/tile_unknown_dependence
func.func @calls() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      func.call @harmless(%j) : (index) -> ()
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      func.call @unknown(%j) : (index) -> ()
    }
  }
  return
}
func.func private @unknown(index)
func.func private @harmless(%j: index) {
  return
}
