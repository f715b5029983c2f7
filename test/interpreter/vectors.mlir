// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt-run %s --entry=scalable --vscale=3 | FileCheck %s --check-prefix=SCALED
// RUN: pyopt-run %s --entry=undefined_lanes | FileCheck %s --check-prefix=UNDEFINED
// RUN: not pyopt-run %s --entry=broken_promise 2>&1 | FileCheck %s --check-prefix=TRAP

memref.global @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  call @rearranging() : () -> ()
  call @reducing() : () -> ()
  call @transferring() : () -> ()
  call @loading_and_storing() : () -> ()
  return
}

func.func @rearranging() {
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  // CHECK: ( 513, 1027 )
  %words = vector.bitcast %v : vector<4xi8> to vector<2xi16>
  vector.print %words : vector<2xi16>
  // CHECK-NEXT: ( 2, 1, 4, 3 )
  %even, %odd = vector.deinterleave %v : vector<4xi8> -> vector<2xi8>
  %swapped = vector.interleave %odd, %even : vector<2xi8> -> vector<4xi8>
  vector.print %swapped : vector<4xi8>
  return
}

func.func @reducing() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : vector<2x3xi8>
  %tens = arith.constant dense<10> : vector<2xi8>
  %on = vector.constant_mask [1, 2] : vector<2x3xi1>
  // CHECK-NEXT: ( 20, 10 )
  %products = vector.mask %on { vector.multi_reduction <mul>, %m, %tens [1] : vector<2x3xi8> to vector<2xi8> } : vector<2x3xi1> -> vector<2xi8>
  vector.print %products : vector<2xi8>
  // CHECK-NEXT: ( ( 10, 11, 13 ), ( 10, 14, 19 ) )
  %running, %last = vector.scan <add>, %m, %tens {inclusive = false, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  vector.print %running : vector<2x3xi8>
  // CHECK-NEXT: ( 150, 190, -30 )
  %acc = arith.constant dense<[100, 120, 0]> : vector<3xi32>
  %sums = vector.contract {indexing_maps = [affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (j)>], iterator_types = ["parallel", "reduction"]} %m, %tens, %acc : vector<2x3xi8>, vector<2xi8> into vector<3xi32>
  vector.print %sums : vector<3xi32>
  // Rounding the product first would give 0.
  // CHECK-NEXT: ( 5.96046e-08 )
  %x = arith.constant dense<1.000244140625> : vector<1xf32>
  %y = arith.constant dense<-1.00048828125> : vector<1xf32>
  %error = vector.fma %x, %x, %y : vector<1xf32>
  vector.print %error : vector<1xf32>
  return
}

func.func @transferring() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  // The mask is in the order of the base.
  // CHECK-NEXT: ( ( 2, 5 ), ( -1, 6 ), ( -1, -1 ) )
  %on = arith.constant dense<[[true, false, true], [true, true, true]]> : vector<2x3xi1>
  %turned = vector.transfer_read %table[%c0, %c1], %pad, %on {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  // CHECK-NEXT: ( ( 2, 2 ), ( 5, 5 ) )
  %repeated = vector.transfer_read %table[%c0, %c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<2x3xi32>, vector<2x2xi32>
  vector.print %repeated : vector<2x2xi32>
  return
}

func.func @loading_and_storing() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %on = arith.constant dense<[true, false, true]> : vector<3xi1>
  %zeros = arith.constant dense<0> : vector<3xi32>
  // A lane that is off may point anywhere, and one that is on may lie in a later row.
  // CHECK-NEXT: ( 6, 0, 2 )
  %offsets = arith.constant dense<[4, 99, 0]> : vector<3xi32>
  %picked = vector.gather %table[%c0, %c1] [%offsets], %on, %zeros : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %picked : vector<3xi32>
  // CHECK-NEXT: ( 4, 6, 2 )
  %rows = vector.type_cast %table : memref<2x3xi32> to memref<2xvector<3xi32>>
  vector.compressstore %table[%c1, %c1], %on, %picked : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  %row = memref.load %rows[%c1] : memref<2xvector<3xi32>>
  vector.print %row : vector<3xi32>
  return
}

// SCALED: ( 0, 1, 2, 3, 4, 5 )
func.func @scalable() {
  %step = vector.step : vector<[2]xindex>
  vector.print %step : vector<[2]xindex>
  return
}

// UNDEFINED: ( ( 4, -- ), ( 6, -- ) )
func.func @undefined_lanes() {
  %v = arith.constant dense<[2, 3]> : vector<2xi8>
  %on = vector.constant_mask [2, 1] : vector<2x2xi1>
  %r = vector.mask %on { vector.outerproduct %v, %v : vector<2xi8>, vector<2xi8> } : vector<2x2xi1> -> vector<2x2xi8>
  vector.print %r : vector<2x2xi8>
  // UNDEFINED-NEXT: ( 5, 6, -- )
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %tail = vector.load %table[%c1, %c1] : memref<2x3xi32>, vector<3xi32>
  vector.print %tail : vector<3xi32>
  return
}

// TRAP: printed before
// TRAP: error: 'vector.transfer_read' op index 3 is out of bounds for dimension 1 of size 3
func.func @broken_promise() -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  vector.print str "printed before\n"
  %r = vector.transfer_read %table[%c0, %c0], %pad {in_bounds = [true]} : memref<2x3xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// Only at a vscale of 1 is the second lane the last.
// RUN: sed 's/vector.extract %lanes\[%last\]/vector.extract %lanes[1]/' %s > %t
// RUN: pyopt-equiv %s %t --entry=last_lane --vscale=1
// RUN: not pyopt-equiv %s %t --entry=last_lane | FileCheck %s --check-prefix=LONGER
// LONGER: @last_lane: results differ: on inputs (vector<[2]xi32>)
func.func @last_lane(%lanes: vector<[2]xi32>) -> i32 {
  %vscale = vector.vscale
  %last = affine.apply affine_map<()[vscale] -> (2 * vscale - 1)>()[%vscale]
  %r = vector.extract %lanes[%last] : i32 from vector<[2]xi32>
  return %r : i32
}
