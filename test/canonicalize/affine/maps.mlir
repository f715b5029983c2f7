// RUN: pyopt %s --canonicalize --mlir-print-local-scope --verify-semantics | FileCheck %s

// CHECK-LABEL: @constant_application
// CHECK-NEXT:    %[[R:.+]] = arith.constant -3 : index
// CHECK-NEXT:    return %[[R]]
func.func @constant_application() -> index {
  %c = arith.constant -7 : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 2 + i mod 2)>(%c)
  return %0 : index
}

// CHECK-LABEL: @division_by_zero
// CHECK-NEXT:    ub.poison : index
func.func @division_by_zero() -> index {
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<()[n] -> (4 floordiv n)>()[%zero]
  return %0 : index
}

// CHECK-LABEL: @chain_composes
// CHECK-SAME:    (%[[A:.+]]: index, %[[B:.+]]: index)
// CHECK-NEXT:    %[[R:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * 3 + s1 * 2)>()[%[[A]], %[[B]]]
// CHECK-NEXT:    return %[[R]]
func.func @chain_composes(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(i, j) -> (i + j)>(%a, %b)
  %1 = affine.apply affine_map<(i)[n] -> (i * 2 + n)>(%0)[%a]
  return %1 : index
}

// CHECK-LABEL: @symbol_cancels
// CHECK-SAME:    (%[[A:.+]]: index, %{{.+}}: index)
// CHECK-NEXT:    %[[ZERO:.+]] = arith.constant 0 : index
// CHECK-NEXT:    return %[[A]], %[[ZERO]]
func.func @symbol_cancels(%a: index, %n: index) -> (index, index) {
  %0 = affine.apply affine_map<()[a, n] -> ((a * n) floordiv n)>()[%a, %n]
  %1 = affine.apply affine_map<()[a, n] -> ((a - a mod n) mod n)>()[%a, %n]
  return %0, %1 : index, index
}

// CHECK-LABEL: @nested_minima_merge_and_sort
// CHECK-SAME:    (%[[A:.+]]: index)
// CHECK-NEXT:    %[[R:.+]] = affine.min affine_map<()[s0] -> (-s0 + 9, 4, s0)>()[%[[A]]]
// CHECK-NEXT:    return %[[R]]
func.func @nested_minima_merge_and_sort(%a: index) -> index {
  %0 = affine.min affine_map<(i) -> (i, 4)>(%a)
  %1 = affine.min affine_map<(i, j) -> (i, 4, 9 - j)>(%0, %a)
  return %1 : index
}

// CHECK-LABEL: @maximum_of_minimum_stays
// CHECK-NEXT:    affine.min
// CHECK-NEXT:    affine.max
func.func @maximum_of_minimum_stays(%a: index) -> index {
  %0 = affine.min affine_map<(i) -> (i, 4)>(%a)
  %1 = affine.max affine_map<(i) -> (i, 0)>(%0)
  return %1 : index
}

// CHECK-LABEL: @extremum_of_one
// CHECK-NEXT:    affine.apply affine_map<()[s0] -> (s0 + 1)>
func.func @extremum_of_one(%a: index) -> index {
  %0 = affine.max affine_map<(i) -> (i + 1, i + 1)>(%a)
  return %0 : index
}

// CHECK-LABEL: @divisions_use_loop_ranges
// CHECK:         affine.for %[[I:.+]] = 0 to 64 step 4
// CHECK-NEXT:      affine.for %[[J:.+]] = 0 to 4
// CHECK-NEXT:        affine.store %{{.+}}, %{{.+}}[%[[I]] floordiv 4, %[[J]], 0]
func.func @divisions_use_loop_ranges(%x: f32, %m: memref<?x?x?xf32>) {
  affine.for %i = 0 to 64 step 4 {
    affine.for %j = 0 to 4 {
      affine.store %x, %m[(%i + %j) floordiv 4, (%i + %j) mod 4, %i mod 2] : memref<?x?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @access_skips_cast
// CHECK-NEXT:    affine.load %{{.+}}[1] : memref<4xf32>
func.func @access_skips_cast(%m: memref<4xf32>) -> f32 {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = affine.load %0[1] : memref<?xf32>
  return %1 : f32
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: @load_of_constant_global
// CHECK:         %[[THREE:.+]] = arith.constant 3 : i32
// CHECK:         %[[OUTSIDE:.+]] = affine.load %{{.+}}[0, 2]
// CHECK-NEXT:    return %[[THREE]], %[[OUTSIDE]]
// DIFFERS: affine/load_out_of_bounds
func.func @load_of_constant_global() -> (i32, i32) {
  %m = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %m[1, 0] : memref<2x2xi32>
  %1 = affine.load %m[0, 2] : memref<2x2xi32>
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @minimum_of_a_symbol
// CHECK-SAME:    (%{{.+}}: index, %[[N:.+]]: index)
// CHECK-NEXT:    return %[[N]]
func.func @minimum_of_a_symbol(%unused: index, %n: index) -> index {
  %0 = affine.min affine_map<(i)[n] -> (n)>(%unused)[%n]
  return %0 : index
}

// CHECK-LABEL: @quotient_and_remainder_stay_apart
// CHECK:         affine_map<(d0)[s0] -> ((d0 floordiv s0) * 2 + (d0 mod s0) * 2)>
// DIFFERS: affine/division_by_symbol
func.func @quotient_and_remainder_stay_apart(%n: index, %m: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    %0 = affine.apply affine_map<(i)[n] -> ((i floordiv n + i mod n) * 2)>(%i)[%n]
    affine.store %0, %m[%i] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: @quotient_of_rounded_value_is_not_zero
// CHECK-NEXT:    affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>
// DIFFERS: affine/division_by_symbol
func.func @quotient_of_rounded_value_is_not_zero(%a: index, %n: index) -> index {
  %0 = affine.apply affine_map<()[a, n] -> ((a - a mod n) floordiv n)>()[%a, %n]
  return %0 : index
}

// CHECK-LABEL: @two_fractions_do_not_cancel
// CHECK-NEXT:    affine.apply affine_map<()[s0] -> ((s0 floordiv 2 + (s0 * 2) floordiv 3) floordiv s0)>
// DIFFERS: affine/division_by_symbol
func.func @two_fractions_do_not_cancel(%n: index) -> index {
  %0 = affine.apply affine_map<()[n] -> ((n floordiv 2 + (n * 2) floordiv 3) floordiv n)>()[%n]
  return %0 : index
}
