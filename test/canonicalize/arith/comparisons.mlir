// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @with_itself(
// CHECK-SAME:    %[[X:.+]]: vector<2xi8>)
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<true> : vector<2xi1>
// CHECK-NEXT:    return %[[C]] : vector<2xi1>
func.func @with_itself(%x: vector<2xi8>) -> vector<2xi1> {
  %r = arith.cmpi uge, %x, %x : vector<2xi8>
  return %r : vector<2xi1>
}

// CHECK-LABEL: func.func @constant_moves_right(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 5 : i8
// CHECK-NEXT:    %[[CMPI:.+]] = arith.cmpi sge, %[[X]], %[[C]] : i8
// CHECK-NEXT:    return %[[CMPI]] : i1
func.func @constant_moves_right(%x: i8) -> i1 {
  %c = arith.constant 5 : i8
  %r = arith.cmpi sle, %c, %x : i8
  return %r : i1
}

// CHECK-LABEL: func.func @unsigned_order(
// CHECK-NEXT:    %[[C:.+]] = arith.constant false
// CHECK-NEXT:    return %[[C]] : i1
func.func @unsigned_order() -> i1 {
  %a = arith.constant -1 : i8
  %b = arith.constant 1 : i8
  %r = arith.cmpi ult, %a, %b : i8
  return %r : i1
}

// CHECK-LABEL: func.func @extended_bit_is_nonzero(
// CHECK-SAME:    %[[P:.+]]: i1)
// CHECK-NEXT:    return %[[P]] : i1
func.func @extended_bit_is_nonzero(%p: i1) -> i1 {
  %z = arith.constant 0 : i8
  %e = arith.extui %p : i1 to i8
  %r = arith.cmpi ne, %e, %z : i8
  return %r : i1
}

// CHECK-LABEL: func.func @equality_before_extension(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[CMPI:.+]] = arith.cmpi eq, %[[X]], %[[Y]] : i8
// CHECK-NEXT:    return %[[CMPI]] : i1
func.func @equality_before_extension(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.cmpi eq, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: func.func @order_of_extensions_stays(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[EXTUI:.+]] = arith.extui %[[X]] : i8 to i32
// CHECK-NEXT:    %[[EXTUI2:.+]] = arith.extui %[[Y]] : i8 to i32
// CHECK-NEXT:    %[[CMPI:.+]] = arith.cmpi slt, %[[EXTUI]], %[[EXTUI2]] : i32
// CHECK-NEXT:    return %[[CMPI]] : i1
func.func @order_of_extensions_stays(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.cmpi slt, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: func.func @negated_comparison(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[CMPI:.+]] = arith.cmpi ule, %[[X]], %[[Y]] : i8
// CHECK-NEXT:    return %[[CMPI]] : i1
func.func @negated_comparison(%x: i8, %y: i8) -> i1 {
  %t = arith.constant true
  %c = arith.cmpi ugt, %x, %y : i8
  %r = arith.xori %c, %t : i1
  return %r : i1
}

// CHECK-LABEL: func.func @nan_is_unordered(
// CHECK-SAME:    %[[X:.+]]: f32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    return %[[C]] : i1
func.func @nan_is_unordered(%x: f32) -> i1 {
  %n = arith.constant 0x7FC00000 : f32
  %r = arith.cmpf ult, %x, %n : f32
  return %r : i1
}

// CHECK-LABEL: func.func @zeros_are_equal(
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    return %[[C]] : i1
func.func @zeros_are_equal() -> i1 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.cmpf oeq, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: func.func @fractional_bound(
// CHECK-SAME:    %[[X:.+]]: i16)
// CHECK-NEXT:    %[[C:.+]] = arith.constant -2 : i16
// CHECK-NEXT:    %[[CMPI:.+]] = arith.cmpi sge, %[[X]], %[[C]] : i16
// CHECK-NEXT:    return %[[CMPI]] : i1
func.func @fractional_bound(%x: i16) -> i1 {
  %b = arith.constant -2.5 : f32
  %f = arith.sitofp %x : i16 to f32
  %r = arith.cmpf oge, %f, %b : f32
  return %r : i1
}

// CHECK-LABEL: func.func @bound_out_of_range(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    return %[[C]] : i1
func.func @bound_out_of_range(%x: i8) -> i1 {
  %b = arith.constant 300.0 : f32
  %f = arith.uitofp %x : i8 to f32
  %r = arith.cmpf olt, %f, %b : f32
  return %r : i1
}

// CHECK-LABEL: func.func @bound_among_rounded_integers_stays(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 1.000000e+08 : f32
// CHECK-NEXT:    %[[SITOFP:.+]] = arith.sitofp %[[X]] : i32 to f32
// CHECK-NEXT:    %[[CMPF:.+]] = arith.cmpf oeq, %[[SITOFP]], %[[C]] : f32
// CHECK-NEXT:    return %[[CMPF]] : i1
func.func @bound_among_rounded_integers_stays(%x: i32) -> i1 {
  %b = arith.constant 1.0e8 : f32
  %f = arith.sitofp %x : i32 to f32
  %r = arith.cmpf oeq, %f, %b : f32
  return %r : i1
}

// CHECK-LABEL: func.func @known_condition(
// CHECK-SAME:    %[[X:.+]]: f32, %[[Y:.+]]: f32)
// CHECK-NEXT:    return %[[Y]] : f32
func.func @known_condition(%x: f32, %y: f32) -> f32 {
  %f = arith.constant false
  %r = arith.select %f, %x, %y : f32
  return %r : f32
}

// CHECK-LABEL: func.func @poison_arm(
// CHECK-SAME:    %[[P:.+]]: i1, %[[X:.+]]: f32)
// CHECK-NEXT:    return %[[X]] : f32
func.func @poison_arm(%p: i1, %x: f32) -> f32 {
  %u = ub.poison : f32
  %r = arith.select %p, %u, %x : f32
  return %r : f32
}

// CHECK-LABEL: func.func @choice_between_equals(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    return %[[Y]] : i8
func.func @choice_between_equals(%x: i8, %y: i8) -> i8 {
  %p = arith.cmpi eq, %y, %x : i8
  %r = arith.select %p, %x, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @dense_choice(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[9, 2]> : vector<2xi8>
// CHECK-NEXT:    return %[[C]] : vector<2xi8>
func.func @dense_choice() -> vector<2xi8> {
  %p = arith.constant dense<[false, true]> : vector<2xi1>
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<9> : vector<2xi8>
  %r = arith.select %p, %a, %b : vector<2xi1>, vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL: func.func @repeated_condition(
// CHECK-SAME:    %[[P:.+]]: i1, %[[X:.+]]: i8, %[[Y:.+]]: i8, %[[Z:.+]]: i8)
// CHECK-NEXT:    %[[SELECT:.+]] = arith.select %[[P]], %[[X]], %[[Z]] : i8
// CHECK-NEXT:    return %[[SELECT]] : i8
func.func @repeated_condition(%p: i1, %x: i8, %y: i8, %z: i8) -> i8 {
  %s = arith.select %p, %x, %y : i8
  %r = arith.select %p, %s, %z : i8
  return %r : i8
}

// CHECK-LABEL: func.func @negated_condition(
// CHECK-SAME:    %[[P:.+]]: i1, %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[SELECT:.+]] = arith.select %[[P]], %[[Y]], %[[X]] : i8
// CHECK-NEXT:    return %[[SELECT]] : i8
func.func @negated_condition(%p: i1, %x: i8, %y: i8) -> i8 {
  %t = arith.constant true
  %n = arith.xori %p, %t : i1
  %r = arith.select %n, %x, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @false_or_true(
// CHECK-SAME:    %[[P:.+]]: i1)
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    %[[XORI:.+]] = arith.xori %[[P]], %[[C]] : i1
// CHECK-NEXT:    return %[[XORI]] : i1
func.func @false_or_true(%p: i1) -> i1 {
  %t = arith.constant true
  %f = arith.constant false
  %r = arith.select %p, %f, %t : i1
  return %r : i1
}

// CHECK-LABEL: func.func @zero_or_one(
// CHECK-SAME:    %[[P:.+]]: i1)
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    %[[XORI:.+]] = arith.xori %[[P]], %[[C]] : i1
// CHECK-NEXT:    %[[EXTUI:.+]] = arith.extui %[[XORI]] : i1 to i8
// CHECK-NEXT:    return %[[EXTUI]] : i8
func.func @zero_or_one(%p: i1) -> i8 {
  %z = arith.constant 0 : i8
  %o = arith.constant 1 : i8
  %r = arith.select %p, %z, %o : i8
  return %r : i8
}
