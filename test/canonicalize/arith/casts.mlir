// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @sign_of_one_bit(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -1 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @sign_of_one_bit() -> i8 {
  %t = arith.constant true
  %r = arith.extsi %t : i1 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @unsigned_index(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[255, 2]> : vector<2xindex>
// CHECK-NEXT:    return %[[C]] : vector<2xindex>
func.func @unsigned_index() -> vector<2xindex> {
  %a = arith.constant dense<[-1, 2]> : vector<2xi8>
  %r = arith.index_castui %a : vector<2xi8> to vector<2xindex>
  return %r : vector<2xindex>
}

// CHECK-LABEL: func.func @extensions_merge(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[EXTUI:.+]] = arith.extui %[[X]] : i8 to i64
// CHECK-NEXT:    return %[[EXTUI]] : i64
func.func @extensions_merge(%x: i8) -> i64 {
  %a = arith.extui %x : i8 to i16
  %r = arith.extsi %a : i16 to i64
  return %r : i64
}

// CHECK-LABEL: func.func @extension_undone(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    return %[[X]] : i8
func.func @extension_undone(%x: i8) -> i8 {
  %a = arith.extsi %x : i8 to i32
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @extension_shortened(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[EXTSI:.+]] = arith.extsi %[[X]] : i8 to i16
// CHECK-NEXT:    return %[[EXTSI]] : i16
func.func @extension_shortened(%x: i8) -> i16 {
  %a = arith.extsi %x : i8 to i32
  %r = arith.trunci %a : i32 to i16
  return %r : i16
}

// CHECK-LABEL: func.func @truncations_merge(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[TRUNCI:.+]] = arith.trunci %[[X]] overflow<nsw> : i32 to i8
// CHECK-NEXT:    return %[[TRUNCI]] : i8
func.func @truncations_merge(%x: i32) -> i8 {
  %a = arith.trunci %x overflow<nsw> : i32 to i16
  %r = arith.trunci %a overflow<nsw> : i16 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @bitwise_op_moves_before_extension(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[ORI:.+]] = arith.ori %[[X]], %[[Y]] : i8
// CHECK-NEXT:    %[[EXTSI:.+]] = arith.extsi %[[ORI]] : i8 to i32
// CHECK-NEXT:    return %[[EXTSI]] : i32
func.func @bitwise_op_moves_before_extension(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @mixed_extensions_stay(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[EXTSI:.+]] = arith.extsi %[[X]] : i8 to i32
// CHECK-NEXT:    %[[EXTUI:.+]] = arith.extui %[[Y]] : i8 to i32
// CHECK-NEXT:    %[[ORI:.+]] = arith.ori %[[EXTSI]], %[[EXTUI]] : i32
// CHECK-NEXT:    return %[[ORI]] : i32
func.func @mixed_extensions_stay(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @dropped_sign_bits(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 24 : i32
// CHECK-NEXT:    %[[SHRUI:.+]] = arith.shrui %[[X]], %[[C]] exact : i32
// CHECK-NEXT:    %[[TRUNCI:.+]] = arith.trunci %[[SHRUI]] : i32 to i8
// CHECK-NEXT:    return %[[TRUNCI]] : i8
func.func @dropped_sign_bits(%x: i32) -> i8 {
  %n = arith.constant 24 : i32
  %s = arith.shrsi %x, %n exact : i32
  %r = arith.trunci %s : i32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @lossless_index_round_trip(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    return %[[X]] : i32
func.func @lossless_index_round_trip(%x: i32) -> i32 {
  %a = arith.index_cast %x : i32 to index
  %r = arith.index_cast %a : index to i32
  return %r : i32
}

// CHECK-LABEL: func.func @index_of_extension(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[INDEX_CAST:.+]] = arith.index_cast %[[X]] : i8 to index
// CHECK-NEXT:    return %[[INDEX_CAST]] : index
func.func @index_of_extension(%x: i8) -> index {
  %a = arith.extsi %x : i8 to i32
  %r = arith.index_cast %a : i32 to index
  return %r : index
}

// CHECK-LABEL: func.func @index_of_other_extension_stays(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[EXTUI:.+]] = arith.extui %[[X]] : i8 to i32
// CHECK-NEXT:    %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTUI]] : i32 to index
// CHECK-NEXT:    return %[[INDEX_CAST]] : index
func.func @index_of_other_extension_stays(%x: i8) -> index {
  %a = arith.extui %x : i8 to i32
  %r = arith.index_cast %a : i32 to index
  return %r : index
}

// CHECK-LABEL: func.func @float_to_integer_truncates(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -3 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @float_to_integer_truncates() -> i8 {
  %a = arith.constant -3.9 : f32
  %r = arith.fptosi %a : f32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @out_of_range_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 2.560000e+02 : f32
// CHECK-NEXT:    %[[FPTOUI:.+]] = arith.fptoui %[[C]] : f32 to i8
// CHECK-NEXT:    return %[[FPTOUI]] : i8
func.func @out_of_range_stays() -> i8 {
  %a = arith.constant 256.0 : f32
  %r = arith.fptoui %a : f32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @unsigned_to_float(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 2.550000e+02 : f16
// CHECK-NEXT:    return %[[C]] : f16
func.func @unsigned_to_float() -> f16 {
  %a = arith.constant -1 : i8
  %r = arith.uitofp %a : i8 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @exact_truncation(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 7.500000e-01 : f16
// CHECK-NEXT:    return %[[C]] : f16
func.func @exact_truncation() -> f16 {
  %a = arith.constant 0.75 : f64
  %r = arith.truncf %a : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @lossy_truncation_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 1.000000e-01 : f64
// CHECK-NEXT:    %[[TRUNCF:.+]] = arith.truncf %[[C]] : f64 to f16
// CHECK-NEXT:    return %[[TRUNCF]] : f16
func.func @lossy_truncation_stays() -> f16 {
  %a = arith.constant 0.1 : f64
  %r = arith.truncf %a : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @float_extension_undone(
// CHECK-SAME:    %[[X:.+]]: f16)
// CHECK-NEXT:    return %[[X]] : f16
func.func @float_extension_undone(%x: f16) -> f16 {
  %a = arith.extf %x : f16 to f32
  %r = arith.truncf %a : f32 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @float_truncation_stays(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    %[[TRUNCF:.+]] = arith.truncf %[[X]] : f32 to f16
// CHECK-NEXT:    %[[EXTF:.+]] = arith.extf %[[TRUNCF]] : f16 to f32
// CHECK-NEXT:    return %[[EXTF]] : f32
func.func @float_truncation_stays(%x: f32) -> f32 {
  %a = arith.truncf %x : f32 to f16
  %r = arith.extf %a : f16 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @contracted_truncation(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    return %[[X]] : f32
func.func @contracted_truncation(%x: f32) -> f32 {
  %a = arith.truncf %x fastmath<contract> : f32 to f16
  %r = arith.extf %a fastmath<contract> : f16 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @integer_goes_straight_to_narrow_float(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[SITOFP:.+]] = arith.sitofp %[[X]] : i32 to f32
// CHECK-NEXT:    return %[[SITOFP]] : f32
func.func @integer_goes_straight_to_narrow_float(%x: i32) -> f32 {
  %a = arith.sitofp %x : i32 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @directed_rounding_stays(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[SITOFP:.+]] = arith.sitofp %[[X]] : i32 to f64
// CHECK-NEXT:    %[[TRUNCF:.+]] = arith.truncf %[[SITOFP]] upward : f64 to f32
// CHECK-NEXT:    return %[[TRUNCF]] : f32
func.func @directed_rounding_stays(%x: i32) -> f32 {
  %a = arith.sitofp %x : i32 to f64
  %r = arith.truncf %a upward : f64 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @bits_of_floats(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[15360, -16384]> : tensor<2xi16>
// CHECK-NEXT:    return %[[C]] : tensor<2xi16>
func.func @bits_of_floats() -> tensor<2xi16> {
  %a = arith.constant dense<[1.0, -2.0]> : tensor<2xf16>
  %r = arith.bitcast %a : tensor<2xf16> to tensor<2xi16>
  return %r : tensor<2xi16>
}

// CHECK-LABEL: func.func @bitcasts_merge(
// CHECK-SAME:    %[[X:.+]]: f16)
// CHECK-NEXT:    %[[BITCAST:.+]] = arith.bitcast %[[X]] : f16 to bf16
// CHECK-NEXT:    return %[[BITCAST]] : bf16
func.func @bitcasts_merge(%x: f16) -> bf16 {
  %a = arith.bitcast %x : f16 to i16
  %r = arith.bitcast %a : i16 to bf16
  return %r : bf16
}
