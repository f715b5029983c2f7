// RUN: pyopt %s -arith-expand=include-bf16 --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @rounded_divisions
// CHECK-NOT:     arith.{{ceil|floor}}div
// CHECK:         arith.divui
// CHECK-COUNT-2: arith.divsi
// CHECK-NOT:     arith.{{ceil|floor}}div
func.func @rounded_divisions(%a: vector<8xi8>) -> (vector<8xi8>, vector<8xi8>, vector<8xi8>) {
  %b = arith.constant dense<[3, -3, 7, -7, 1, 2, -2, 100]> : vector<8xi8>
  %0 = arith.ceildivui %a, %b : vector<8xi8>
  %1 = arith.ceildivsi %a, %b : vector<8xi8>
  %2 = arith.floordivsi %a, %b : vector<8xi8>
  return %0, %1, %2 : vector<8xi8>, vector<8xi8>, vector<8xi8>
}

// CHECK-LABEL: func.func @integer_extremum
// CHECK-SAME:    (%[[A:.+]]: i32, %[[B:.+]]: i32)
// CHECK-NEXT:    %[[WINS:.+]] = arith.cmpi ult, %[[A]], %[[B]]
// CHECK-NEXT:    arith.select %[[WINS]], %[[A]], %[[B]]
func.func @integer_extremum(%a: i32, %b: i32) -> i32 {
  %0 = arith.minui %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @relu_needs_no_test_of_signs
// CHECK-NOT:     arith.bitcast
// CHECK:         arith.cmpf ugt
// CHECK-NOT:     arith.bitcast
// CHECK:         arith.cmpf uno
func.func @relu_needs_no_test_of_signs(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = arith.maximumf %x, %zero : f32
  return %0 : f32
}

// CHECK-LABEL: func.func @bf16_in_integers
// CHECK-NOT:     arith.{{truncf|extf}}
// CHECK:         return
func.func @bf16_in_integers(%x: vector<16xf32>) -> vector<16xf32> {
  %0 = arith.truncf %x : vector<16xf32> to vector<16xbf16>
  %1 = arith.extf %0 : vector<16xbf16> to vector<16xf32>
  return %1 : vector<16xf32>
}

// CHECK-LABEL: func.func @scale_is_a_power_of_two
// CHECK:         %[[POWER:.+]] = arith.truncf %{{.+}} : f32 to f8E8M0FNU
// CHECK:         %[[FACTOR:.+]] = arith.extf %[[POWER]]
// CHECK:         arith.mulf %{{.+}}, %[[FACTOR]]
func.func @scale_is_a_power_of_two(%x: f16) -> f32 {
  %scale = arith.constant 4.0 : f32
  %0 = arith.scaling_extf %x, %scale : f16, f32 to f32
  return %0 : f32
}

// CHECK-LABEL: func.func @zeros_that_cannot_tie_wrongly
// CHECK-NOT:     arith.bitcast
// CHECK:         return
func.func @zeros_that_cannot_tie_wrongly(%x: vector<2xf32>, %y: vector<2xf32>, %n: vector<2xi8>)
    -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xi1>) {
  %size = math.absf %y : vector<2xf32>
  %0 = arith.maximumf %x, %size : vector<2xf32>
  %whole = arith.sitofp %n : vector<2xi8> to vector<2xf32>
  %1 = arith.minimumf %whole, %x : vector<2xf32>
  %limits = arith.constant dense<[-0.0, 6.0]> : vector<2xf32>
  %2 = arith.minimumf %x, %limits : vector<2xf32>
  %only_compared = arith.maximumf %x, %y : vector<2xf32>
  %3 = arith.cmpf ogt, %only_compared, %limits : vector<2xf32>
  return %0, %1, %2, %3 : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xi1>
}

// DIFFERS: lowering/expand-signed-zeros
// CHECK-LABEL: func.func @zeros_that_may_tie_wrongly
// CHECK-COUNT-4: arith.bitcast
// DIFFERS: lowering/expand-signed-zeros
func.func @zeros_that_may_tie_wrongly(%x: vector<2xf32>, %y: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %size = math.absf %y : vector<2xf32>
  %0 = arith.minimumf %x, %size : vector<2xf32>
  %limits = arith.constant dense<[-0.0, 6.0]> : vector<2xf32>
  %1 = arith.maximumf %x, %limits : vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}
