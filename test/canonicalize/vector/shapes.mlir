// RUN: pyopt %s -canonicalize --verify-semantics --strict | FileCheck %s

// CHECK-LABEL: func.func @extract_follows_transposes_and_skips_other_parts
// CHECK-NEXT:    return %arg1
func.func @extract_follows_transposes_and_skips_other_parts(%v: vector<2x3xi8>, %a: i8, %b: i8) -> i8 {
  %0 = vector.insert %a, %v[1, 2] : i8 into vector<2x3xi8>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %2 = vector.insert %b, %1[0, 1] : i8 into vector<3x2xi8>
  %row = vector.extract %2[2] : vector<2xi8> from vector<3x2xi8>
  %r = vector.extract %row[1] : i8 from vector<2xi8>
  return %r : i8
}

// CHECK-LABEL: func.func @extract_stops_at_an_unknown_position
// CHECK:         %[[NEW:.+]] = vector.insert
// CHECK-NEXT:    vector.extract %[[NEW]][1]
func.func @extract_stops_at_an_unknown_position(%v: vector<8xi8>, %a: i8, %i: index) -> i8 {
  %c1 = arith.constant 1 : index
  %new = vector.insert %a, %v[%i] : i8 into vector<8xi8>
  %r = vector.extract %new[%c1] : i8 from vector<8xi8>
  return %r : i8
}

// CHECK-LABEL: func.func @extract_looks_through_rearrangements
// CHECK-NEXT:    vector.extract %arg0[1, 2]
func.func @extract_looks_through_rearrangements(%v: vector<2x3xi8>) -> i8 {
  %flat = vector.shape_cast %v : vector<2x3xi8> to vector<6xi8>
  %tail = vector.extract_strided_slice %flat {offsets = [2], sizes = [4], strides = [1]} : vector<6xi8> to vector<4xi8>
  %picked = vector.shuffle %tail, %tail [7, 0] : vector<4xi8>, vector<4xi8>
  %wide = vector.broadcast %picked : vector<2xi8> to vector<5x2xi8>
  %r = vector.extract %wide[3, 0] : i8 from vector<5x2xi8>
  return %r : i8
}

// CHECK-LABEL: func.func @constants_are_rearranged
// CHECK-NEXT:    arith.constant dense<{{\[}}[2, 9], [5, 6]]> : vector<2x2xi8>
func.func @constants_are_rearranged() -> vector<2x2xi8> {
  %flat = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi8>
  %nine = arith.constant 9 : i8
  %rows = vector.shape_cast %flat : vector<6xi8> to vector<2x3xi8>
  %part = vector.extract_strided_slice %rows {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>
  %r = vector.insert %nine, %part[0, 1] : i8 into vector<2x2xi8>
  return %r : vector<2x2xi8>
}

// CHECK-LABEL: func.func @bits_of_a_splat_repeat
// CHECK-NEXT:    arith.constant dense<257> : vector<2xi16>
func.func @bits_of_a_splat_repeat() -> vector<2xi16> {
  %ones = arith.constant dense<1> : vector<4xi8>
  %r = vector.bitcast %ones : vector<4xi8> to vector<2xi16>
  return %r : vector<2xi16>
}

// CHECK-LABEL: func.func @inserting_everything_lists_the_elements
// CHECK-NEXT:    vector.from_elements %arg2, %arg1 : vector<2xi8>
func.func @inserting_everything_lists_the_elements(%v: vector<2xi8>, %a: i8, %b: i8) -> vector<2xi8> {
  %0 = vector.insert %a, %v[1] : i8 into vector<2xi8>
  %1 = vector.insert %b, %0[0] : i8 into vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @consecutive_elements_are_a_part
// CHECK-NEXT:    vector.extract %arg0[1] : vector<2xi8>
func.func @consecutive_elements_are_a_part(%v: vector<2x2xi8>) -> vector<2xi8> {
  %a = vector.extract %v[1, 0] : i8 from vector<2x2xi8>
  %b = vector.extract %v[1, 1] : i8 from vector<2x2xi8>
  %r = vector.from_elements %a, %b : vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL: func.func @a_broadcast_takes_in_what_follows
// CHECK-NEXT:    vector.broadcast %arg0 : vector<4xi8> to vector<6x4xi8>
func.func @a_broadcast_takes_in_what_follows(%v: vector<4xi8>) -> vector<6x4xi8> {
  %0 = vector.broadcast %v : vector<4xi8> to vector<2x3x4xi8>
  %1 = vector.transpose %0, [1, 0, 2] : vector<2x3x4xi8> to vector<3x2x4xi8>
  %2 = vector.shape_cast %1 : vector<3x2x4xi8> to vector<6x4xi8>
  return %2 : vector<6x4xi8>
}

// CHECK-LABEL: func.func @alternating_shuffle
// CHECK-NEXT:    vector.interleave %arg0, %arg1
func.func @alternating_shuffle(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %r = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  return %r : vector<4xi8>
}

// CHECK-LABEL: func.func @masks_of_known_sizes
// CHECK-DAG:     %[[ALL:.+]] = arith.constant dense<true> : vector<[4]xi1>
// CHECK-DAG:     %[[SOME:.+]] = vector.constant_mask [3, 2] : vector<4x2xi1>
// CHECK-DAG:     %[[ROW:.+]] = vector.create_mask %arg0 : vector<4xi1>
// CHECK:         return %[[ALL]], %[[SOME]], %[[ROW]]
func.func @masks_of_known_sizes(%n: index) -> (vector<[4]xi1>, vector<4x2xi1>, vector<4xi1>) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %length = arith.muli %vscale, %c4 : index
  %all = vector.create_mask %length : vector<[4]xi1>
  %clamped = vector.create_mask %c4, %c3 : vector<2x4xi1>
  %some = vector.transpose %clamped, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  %rows = vector.create_mask %c3, %n : vector<4x4xi1>
  %row = vector.extract %rows[2] : vector<4xi1> from vector<4x4xi1>
  return %all, %some, %row : vector<[4]xi1>, vector<4x2xi1>, vector<4xi1>
}

// CHECK-LABEL: func.func @a_step_stays_below_its_length
// CHECK:         arith.constant dense<true> : vector<4xi1>
// CHECK:         arith.cmpi ult
func.func @a_step_stays_below_its_length() -> (vector<4xi1>, vector<4xi1>) {
  %three = arith.constant dense<3> : vector<4xindex>
  %step = vector.step : vector<4xindex>
  %always = arith.cmpi ule, %step, %three : vector<4xindex>
  %mostly = arith.cmpi ult, %step, %three : vector<4xindex>
  return %always, %mostly : vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: func.func @a_contraction_takes_in_a_sum
// CHECK-NEXT:    %[[R:.+]] = vector.contract {{.+}} %arg0, %arg0, %arg1
// CHECK-NEXT:    return %[[R]]
func.func @a_contraction_takes_in_a_sum(%v: vector<4xi8>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %zero : vector<4xi8>, vector<4xi8> into i32
  %r = arith.addi %x, %dot : i32
  return %r : i32
}

// CHECK-LABEL: func.func @reducing_one_masked_element
// CHECK:         %[[SUM:.+]] = arith.addi
// CHECK-NEXT:    arith.select %{{.+}}, %[[SUM]], %arg1
func.func @reducing_one_masked_element(%v: vector<1xi8>, %acc: i8, %on: vector<1xi1>) -> i8 {
  %r = vector.mask %on { vector.reduction <add>, %v, %acc : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %r : i8
}

// CHECK-LABEL: @first_row_of_a_scalable_reshape
// CHECK:         vector.extract %arg0[0, 3]
func.func @first_row_of_a_scalable_reshape(%v: vector<2x[4]xi32>) -> i32 {
  %flat = vector.shape_cast %v : vector<2x[4]xi32> to vector<[8]xi32>
  %r = vector.extract %flat[3] : i32 from vector<[8]xi32>
  return %r : i32
}
