// RUN: pyopt %s --canonicalize --verify-semantics | FileCheck %s

// CHECK-LABEL: func.func @sum_wraps(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -56 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @sum_wraps() -> i8 {
  %a = arith.constant 100 : i8
  %r = arith.addi %a, %a : i8
  return %r : i8
}

// CHECK-LABEL: func.func @adding_zero(
// CHECK-SAME:    %[[X:.+]]: index)
// CHECK-NEXT:    return %[[X]] : index
func.func @adding_zero(%x: index) -> index {
  %z = arith.constant 0 : index
  %r = arith.addi %z, %x : index
  return %r : index
}

// CHECK-LABEL: func.func @adding_back(
// CHECK-SAME:    %[[X:.+]]: i32, %[[Y:.+]]: i32)
// CHECK-NEXT:    return %[[X]] : i32
func.func @adding_back(%x: i32, %y: i32) -> i32 {
  %d = arith.subi %x, %y : i32
  %r = arith.addi %y, %d : i32
  return %r : i32
}

// CHECK-LABEL: func.func @taking_back(
// CHECK-SAME:    %[[X:.+]]: i32, %[[Y:.+]]: i32)
// CHECK-NEXT:    return %[[Y]] : i32
func.func @taking_back(%x: i32, %y: i32) -> i32 {
  %s = arith.addi %x, %y : i32
  %r = arith.subi %s, %x : i32
  return %r : i32
}

// CHECK-LABEL: func.func @difference_with_itself(
// CHECK-SAME:    %[[X:.+]]: vector<3xi16>)
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<0> : vector<3xi16>
// CHECK-NEXT:    return %[[C]] : vector<3xi16>
func.func @difference_with_itself(%x: vector<3xi16>) -> vector<3xi16> {
  %r = arith.subi %x, %x : vector<3xi16>
  return %r : vector<3xi16>
}

// CHECK-LABEL: func.func @times_zero(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i32
// CHECK-NEXT:    return %[[C]] : i32
func.func @times_zero(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %r = arith.muli %x, %z : i32
  return %r : i32
}

// CHECK-LABEL: func.func @dense_product(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[9, -76, -27]> : tensor<3xi8>
// CHECK-NEXT:    return %[[C]] : tensor<3xi8>
func.func @dense_product() -> tensor<3xi8> {
  %a = arith.constant dense<[1, 20, -3]> : tensor<3xi8>
  %b = arith.constant dense<9> : tensor<3xi8>
  %r = arith.muli %a, %b : tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: func.func @sparse_sum(
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<[0, 8, 0]> : tensor<3xi8>
// CHECK-NEXT:    return %[[C]] : tensor<3xi8>
func.func @sparse_sum() -> tensor<3xi8> {
  %a = arith.constant sparse<[[1]], [4]> : tensor<3xi8>
  %r = arith.addi %a, %a : tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: func.func @poison_spreads(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[POISON:.+]] = ub.poison : i32
// CHECK-NEXT:    return %[[POISON]] : i32
func.func @poison_spreads(%x: i32) -> i32 {
  %p = ub.poison : i32
  %r = arith.subi %x, %p : i32
  return %r : i32
}

// CHECK-LABEL: func.func @constants_of_sums_merge(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 22 : i8
// CHECK-NEXT:    %[[ADDI:.+]] = arith.addi %[[X]], %[[C]] overflow<nsw> : i8
// CHECK-NEXT:    return %[[ADDI]] : i8
func.func @constants_of_sums_merge(%x: i8) -> i8 {
  %c = arith.constant 11 : i8
  %s = arith.addi %x, %c overflow<nsw, nuw> : i8
  %r = arith.addi %s, %c overflow<nsw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @constants_of_differences_merge(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 22 : i8
// CHECK-NEXT:    %[[SUBI:.+]] = arith.subi %[[X]], %[[C]] : i8
// CHECK-NEXT:    return %[[SUBI]] : i8
func.func @constants_of_differences_merge(%x: i8) -> i8 {
  %c = arith.constant 11 : i8
  %s = arith.subi %x, %c : i8
  %r = arith.subi %s, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @negated_twice(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 8 : i8
// CHECK-NEXT:    %[[ADDI:.+]] = arith.addi %[[X]], %[[C]] : i8
// CHECK-NEXT:    return %[[ADDI]] : i8
func.func @negated_twice(%x: i8) -> i8 {
  %c = arith.constant 11 : i8
  %d = arith.constant 3 : i8
  %s = arith.subi %d, %x : i8
  %r = arith.subi %c, %s : i8
  return %r : i8
}

// CHECK-LABEL: func.func @subtracted_sum(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 8 : i8
// CHECK-NEXT:    %[[SUBI:.+]] = arith.subi %[[C]], %[[X]] : i8
// CHECK-NEXT:    return %[[SUBI]] : i8
func.func @subtracted_sum(%x: i8) -> i8 {
  %c = arith.constant 11 : i8
  %d = arith.constant 3 : i8
  %s = arith.addi %x, %d : i8
  %r = arith.subi %c, %s : i8
  return %r : i8
}

// CHECK-LABEL: func.func @splats_do_not_merge(
// CHECK-SAME:    %[[X:.+]]: vector<2xi8>)
// CHECK-NEXT:    %[[C:.+]] = arith.constant dense<5> : vector<2xi8>
// CHECK-NEXT:    %[[ADDI:.+]] = arith.addi %[[X]], %[[C]] : vector<2xi8>
// CHECK-NEXT:    %[[ADDI2:.+]] = arith.addi %[[ADDI]], %[[C]] : vector<2xi8>
// CHECK-NEXT:    return %[[ADDI2]] : vector<2xi8>
func.func @splats_do_not_merge(%x: vector<2xi8>) -> vector<2xi8> {
  %c = arith.constant dense<5> : vector<2xi8>
  %s = arith.addi %x, %c : vector<2xi8>
  %r = arith.addi %s, %c : vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL: func.func @factors_merge(
// CHECK-SAME:    %[[X:.+]]: i32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 36 : i32
// CHECK-NEXT:    %[[MULI:.+]] = arith.muli %[[X]], %[[C]] overflow<nsw> : i32
// CHECK-NEXT:    return %[[MULI]] : i32
func.func @factors_merge(%x: i32) -> i32 {
  %c = arith.constant 6 : i32
  %p = arith.muli %x, %c overflow<nsw> : i32
  %r = arith.muli %p, %c overflow<nsw> : i32
  return %r : i32
}

// CHECK-LABEL: func.func @negated_addend(
// CHECK-SAME:    %[[X:.+]]: i32, %[[Y:.+]]: i32)
// CHECK-NEXT:    %[[SUBI:.+]] = arith.subi %[[X]], %[[Y]] : i32
// CHECK-NEXT:    return %[[SUBI]] : i32
func.func @negated_addend(%x: i32, %y: i32) -> i32 {
  %m = arith.constant -1 : i32
  %n = arith.muli %y, %m : i32
  %r = arith.addi %n, %x : i32
  return %r : i32
}

// CHECK-LABEL: func.func @minuend_cancels(
// CHECK-SAME:    %[[X:.+]]: i32, %[[Y:.+]]: i32)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[SUBI:.+]] = arith.subi %[[C]], %[[Y]] : i32
// CHECK-NEXT:    return %[[SUBI]] : i32
func.func @minuend_cancels(%x: i32, %y: i32) -> i32 {
  %d = arith.subi %x, %y : i32
  %r = arith.subi %d, %x : i32
  return %r : i32
}

// CHECK-LABEL: func.func @and_with_complement(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @and_with_complement(%x: i8) -> i8 {
  %m = arith.constant -1 : i8
  %n = arith.xori %x, %m : i8
  %r = arith.andi %n, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @or_with_complement(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant -1 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @or_with_complement(%x: i8) -> i8 {
  %m = arith.constant -1 : i8
  %n = arith.xori %x, %m : i8
  %r = arith.ori %x, %n : i8
  return %r : i8
}

// CHECK-LABEL: func.func @and_again(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[ANDI:.+]] = arith.andi %[[X]], %[[Y]] : i8
// CHECK-NEXT:    return %[[ANDI]] : i8
func.func @and_again(%x: i8, %y: i8) -> i8 {
  %a = arith.andi %x, %y : i8
  %r = arith.andi %y, %a : i8
  return %r : i8
}

// CHECK-LABEL: func.func @xor_undone(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    return %[[Y]] : i8
func.func @xor_undone(%x: i8, %y: i8) -> i8 {
  %a = arith.xori %x, %y : i8
  %r = arith.xori %a, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @unsigned_maximum_saturates(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant -1 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @unsigned_maximum_saturates(%x: i8) -> i8 {
  %m = arith.constant 255 : i8
  %r = arith.maxui %x, %m : i8
  return %r : i8
}

// CHECK-LABEL: func.func @signed_minimum_with_highest(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    return %[[X]] : i8
func.func @signed_minimum_with_highest(%x: i8) -> i8 {
  %m = arith.constant 127 : i8
  %r = arith.minsi %x, %m : i8
  return %r : i8
}

// CHECK-LABEL: func.func @logical_shift(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 60 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @logical_shift() -> i8 {
  %a = arith.constant -16 : i8
  %n = arith.constant 2 : i8
  %r = arith.shrui %a, %n : i8
  return %r : i8
}

// CHECK-LABEL: func.func @oversized_shift_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 8 : i8
// CHECK-NEXT:    %[[SHLI:.+]] = arith.shli %[[C]], %[[C]] : i8
// CHECK-NEXT:    return %[[SHLI]] : i8
func.func @oversized_shift_stays() -> i8 {
  %n = arith.constant 8 : i8
  %r = arith.shli %n, %n : i8
  return %r : i8
}

// CHECK-LABEL: func.func @quotient_truncates(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -3 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @quotient_truncates() -> i8 {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %r = arith.divsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @quotient_rounds_down(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -4 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @quotient_rounds_down() -> i8 {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %r = arith.floordivsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @quotient_rounds_up(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 125 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @quotient_rounds_up() -> i8 {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %r = arith.ceildivui %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @ceiling_of_lowest_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -128 : i8
// CHECK-NEXT:    %[[C2:.+]] = arith.constant 3 : i8
// CHECK-NEXT:    %[[CEILDIVSI:.+]] = arith.ceildivsi %[[C]], %[[C2]] : i8
// CHECK-NEXT:    return %[[CEILDIVSI]] : i8
func.func @ceiling_of_lowest_stays() -> i8 {
  %a = arith.constant -128 : i8
  %b = arith.constant 3 : i8
  %r = arith.ceildivsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @remainder_has_sign_of_dividend(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -3 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @remainder_has_sign_of_dividend() -> i8 {
  %a = arith.constant -7 : i8
  %b = arith.constant 4 : i8
  %r = arith.remsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @remainder_by_one(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @remainder_by_one(%x: i8) -> i8 {
  %b = arith.constant 1 : i8
  %r = arith.remui %x, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @division_by_zero_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i8
// CHECK-NEXT:    %[[DIVUI:.+]] = arith.divui %[[C]], %[[C]] : i8
// CHECK-NEXT:    return %[[DIVUI]] : i8
func.func @division_by_zero_stays() -> i8 {
  %z = arith.constant 0 : i8
  %r = arith.divui %z, %z : i8
  return %r : i8
}

// CHECK-LABEL: func.func @overflowing_division_stays(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -128 : i8
// CHECK-NEXT:    %[[C2:.+]] = arith.constant -1 : i8
// CHECK-NEXT:    %[[DIVSI:.+]] = arith.divsi %[[C]], %[[C2]] : i8
// CHECK-NEXT:    return %[[DIVSI]] : i8
func.func @overflowing_division_stays() -> i8 {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %r = arith.divsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @factor_divides_out(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    return %[[Y]] : i8
func.func @factor_divides_out(%x: i8, %y: i8) -> i8 {
  %p = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divui %p, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @wrapping_factor_stays(
// CHECK-SAME:    %[[X:.+]]: i8, %[[Y:.+]]: i8)
// CHECK-NEXT:    %[[MULI:.+]] = arith.muli %[[X]], %[[Y]] overflow<nuw> : i8
// CHECK-NEXT:    %[[DIVSI:.+]] = arith.divsi %[[MULI]], %[[X]] : i8
// CHECK-NEXT:    return %[[DIVSI]] : i8
func.func @wrapping_factor_stays(%x: i8, %y: i8) -> i8 {
  %p = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divsi %p, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @carry(
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    return %[[C]] : i1
func.func @carry() -> i1 {
  %a = arith.constant 200 : i8
  %s, %r = arith.addui_extended %a, %a : i8, i1
  return %r : i1
}

// CHECK-LABEL: func.func @carry_of_adding_zero(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant false
// CHECK-NEXT:    return %[[C]] : i1
func.func @carry_of_adding_zero(%x: i8) -> i1 {
  %z = arith.constant 0 : i8
  %s, %r = arith.addui_extended %z, %x : i8, i1
  return %r : i1
}

// CHECK-LABEL: func.func @unused_carry(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[ADDI:.+]] = arith.addi %[[X]], %[[X]] : i8
// CHECK-NEXT:    return %[[ADDI]] : i8
func.func @unused_carry(%x: i8) -> i8 {
  %r, %c = arith.addui_extended %x, %x : i8, i1
  return %r : i8
}

// CHECK-LABEL: func.func @high_half(
// CHECK-NEXT:    %[[C:.+]] = arith.constant -20 : i8
// CHECK-NEXT:    return %[[C]] : i8
func.func @high_half() -> i8 {
  %a = arith.constant -100 : i8
  %b = arith.constant 50 : i8
  %l, %r = arith.mulsi_extended %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @unused_high_half(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[MULI:.+]] = arith.muli %[[X]], %[[X]] : i8
// CHECK-NEXT:    return %[[MULI]] : i8
func.func @unused_high_half(%x: i8) -> i8 {
  %r, %h = arith.mului_extended %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @high_half_of_product_with_one(
// CHECK-SAME:    %[[X:.+]]: i8)
// CHECK-NEXT:    %[[C:.+]] = arith.constant 0 : i8
// CHECK-NEXT:    %[[CMPI:.+]] = arith.cmpi slt, %[[X]], %[[C]] : i8
// CHECK-NEXT:    %[[EXTSI:.+]] = arith.extsi %[[CMPI]] : i1 to i8
// CHECK-NEXT:    return %[[EXTSI]] : i8
func.func @high_half_of_product_with_one(%x: i8) -> i8 {
  %o = arith.constant 1 : i8
  %l, %r = arith.mulsi_extended %x, %o : i8
  return %r : i8
}

// CHECK-LABEL: func.func @one_bit_has_no_one(
// CHECK-SAME:    %[[X:.+]]: i1)
// CHECK-NEXT:    %[[C:.+]] = arith.constant true
// CHECK-NEXT:    %[[LOW:.+]], %[[HIGH:.+]] = arith.mulsi_extended %[[X]], %[[C]] : i1
// CHECK-NEXT:    return %[[HIGH]] : i1
func.func @one_bit_has_no_one(%x: i1) -> i1 {
  %o = arith.constant true
  %l, %r = arith.mulsi_extended %x, %o : i1
  return %r : i1
}
