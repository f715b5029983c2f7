// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @cast_to_the_same_type(
// CHECK-SAME:      %[[ARG0:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG0]] : f32
func.func @cast_to_the_same_type(%x: f32) -> f32 {
  %a = builtin.unrealized_conversion_cast %x : f32 to f32
  return %a : f32
}

// CHECK-LABEL: func.func @cast_there_and_back(
// CHECK-SAME:      %[[ARG0:.+]]: f32) -> f32 {
// CHECK-NEXT:    return %[[ARG0]] : f32
func.func @cast_there_and_back(%x: f32) -> f32 {
  %a:2 = builtin.unrealized_conversion_cast %x : f32 to i16, i16
  %b = builtin.unrealized_conversion_cast %a#0, %a#1 : i16, i16 to f32
  return %b : f32
}

// CHECK-LABEL: func.func @swapped_parts_do_not_cancel(
// CHECK-SAME:      %[[ARG0:.+]]: f32) -> f32 {
// CHECK-NEXT:    %[[V0:.+]]:2 = builtin.unrealized_conversion_cast %[[ARG0]] : f32 to i16, i16
// CHECK-NEXT:    %[[V1:.+]] = builtin.unrealized_conversion_cast %[[V0]]#1, %[[V0]]#0 : i16, i16 to f32
// CHECK-NEXT:    return %[[V1]] : f32
func.func @swapped_parts_do_not_cancel(%x: f32) -> f32 {
  %a:2 = builtin.unrealized_conversion_cast %x : f32 to i16, i16
  %b = builtin.unrealized_conversion_cast %a#1, %a#0 : i16, i16 to f32
  return %b : f32
}
