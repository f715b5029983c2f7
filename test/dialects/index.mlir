// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt %s -canonicalize --verify-semantics | FileCheck %s --check-prefix=FOLD
// RUN: pyopt-run %s --entry=forms --input=-7 --input=2 | FileCheck %s --check-prefix=VALUE

// CHECK-LABEL: func.func @forms
// CHECK:       index.floordivs %arg0, %arg1
// CHECK:       index.cmp ult(%arg0, %arg1)
// CHECK:       index.casts %arg0 : index to i8
// CHECK:       index.sizeof
// VALUE:       out0: index = -4
// VALUE-NEXT:  out1: i1 = False
// VALUE-NEXT:  out2: index = 249
// VALUE-NEXT:  out3: index = 64
func.func @forms(%a: index, %b: index) -> (index, i1, index, index) {
  %quotient = index.floordivs %a, %b
  %is_less = index.cmp ult(%a, %b)
  %byte = index.casts %a : index to i8
  %unsigned = index.castu %byte : i8 to index
  %width = index.sizeof
  return %quotient, %is_less, %unsigned, %width : index, i1, index, index
}

// FOLD-LABEL: func.func @folds_only_what_32_bits_agree_on
// FOLD-DAG:   %[[SUM:.+]] = index.constant 4294967298
// FOLD-DAG:   %[[QUOTIENT:.+]] = index.divu
// FOLD:       return %[[SUM]], %[[QUOTIENT]]
func.func @folds_only_what_32_bits_agree_on() -> (index, index) {
  %big = index.constant 4294967296
  %two = index.constant 2
  %sum = index.add %big, %two
  %quotient = index.divu %big, %two
  return %sum, %quotient : index, index
}

// FOLD-LABEL: func.func @constants_merge
// FOLD-NEXT:  %[[SIX:.+]] = index.constant 6
// FOLD-NEXT:  index.mul %arg0, %[[SIX]]
func.func @constants_merge(%x: index) -> index {
  %two = index.constant 2
  %three = index.constant 3
  %twice = index.mul %two, %x
  %r = index.mul %twice, %three
  return %r : index
}

// FOLD-LABEL: func.func @comparisons
// FOLD-NEXT:  %true = index.bool.constant true
// FOLD-NEXT:  %[[SAME:.+]] = index.cmp eq(%arg1, %arg0)
// FOLD-NEXT:  return %true, %[[SAME]]
func.func @comparisons(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %four = index.constant 4
  %least = index.mins %x, %zero
  %is_small = index.cmp slt(%least, %four)
  %difference = index.sub %x, %y
  %is_same = index.cmp eq(%zero, %difference)
  return %is_small, %is_same : i1, i1
}

// FOLD-LABEL: @ranges_of_the_other_signedness
// FOLD:       %[[EQUAL:.+]] = index.cmp eq
// FOLD-NEXT:  return %true, %[[EQUAL]]
func.func @ranges_of_the_other_signedness(%x: index) -> (i1, i1) {
  %zero = index.constant 0
  %two = index.constant 2
  %minus_three = index.constant -3
  %near_the_top = index.maxu %x, %minus_three
  %is_negative = index.cmp slt(%near_the_top, %zero)
  %of_either_sign = index.maxu %x, %two
  %is_zero = index.cmp eq(%of_either_sign, %zero)
  return %is_negative, %is_zero : i1, i1
}

// With 32 bits these overflow, which is undefined, so the 64-bit quotient serves both widths.
// FOLD-LABEL: @quotients_that_overflow_32_bits
// FOLD-NEXT:  %[[QUOTIENT:.+]] = index.constant 2147483648
// FOLD-NEXT:  return %[[QUOTIENT]], %[[QUOTIENT]], %[[QUOTIENT]]
func.func @quotients_that_overflow_32_bits() -> (index, index, index) {
  %least = index.constant -2147483648
  %minus_one = index.constant -1
  %down = index.floordivs %least, %minus_one
  %up = index.ceildivs %least, %minus_one
  %truncated = index.divs %least, %minus_one
  return %down, %up, %truncated : index, index, index
}
