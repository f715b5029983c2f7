// RUN: pyopt %s -convert-to-llvm --verify-semantics | FileCheck %s
// RUN: pyopt %s -convert-arith-to-llvm=index-bitwidth=32 | FileCheck %s --check-prefix=NARROW

// CHECK-LABEL: llvm.func @flags_carry_over
// CHECK:         llvm.add %{{.+}} overflow<nsw> : i8
// CHECK:         llvm.fmul %{{.+}} {fastmathFlags = #llvm.fastmath<nnan>} : f32
// CHECK:         llvm.fcmp "olt" %{{.+}} {fastmathFlags = #llvm.fastmath<ninf>} : f32
func.func @flags_carry_over(%a: i8, %b: i8, %x: f32, %y: f32) -> (i8, i1) {
  %sum = arith.addi %a, %b overflow<nsw> : i8
  %product = arith.mulf %x, %y fastmath<nnan> : f32
  %less = arith.cmpf olt, %product, %y fastmath<ninf> : f32
  return %sum, %less : i8, i1
}

// CHECK-LABEL:  llvm.func @index_casts_resize
// CHECK:          llvm.zext %{{.+}} : i32 to i64
// CHECK:          llvm.trunc %{{.+}} : i64 to i8
// NARROW-LABEL: func.func @index_casts_resize
// NARROW-NOT:     llvm.zext
// NARROW:         llvm.trunc %{{.+}} : i32 to i8
func.func @index_casts_resize(%x: i32) -> i8 {
  %wide = arith.index_castui %x : i32 to index
  %narrow = arith.index_cast %wide : index to i8
  return %narrow : i8
}

// CHECK-LABEL: llvm.func @rounding_mode
// CHECK:         llvm.intr.experimental.constrained.fptrunc %{{.+}} towardzero ignore
func.func @rounding_mode(%x: f64) -> f16 {
  %0 = arith.truncf %x toward_zero : f64 to f16
  return %0 : f16
}

// CHECK-LABEL: llvm.func @extended_arithmetic
// CHECK:         llvm.mul %{{.+}} : i16
// CHECK:         "llvm.intr.uadd.with.overflow"
func.func @extended_arithmetic(%a: i8, %b: i8) -> (i8, i8, i1) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  %sum, %carry = arith.addui_extended %low, %b : i8, i1
  return %high, %sum, %carry : i8, i8, i1
}

// CHECK-LABEL: llvm.func @rounded_divisions_are_expanded
// CHECK-NOT:     arith.
// CHECK:         llvm.return
func.func @rounded_divisions_are_expanded(%a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = arith.ceildivsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.ceildivui %a, %b : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL:   llvm.func @one_op_for_each_row
// CHECK-COUNT-2:   llvm.fneg %{{.+}} : vector<3xf32>
func.func @one_op_for_each_row(%x: f32) -> vector<3xf32> {
  %rows = vector.broadcast %x : f32 to vector<2x3xf32>
  %ramp = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %sum = arith.addf %rows, %ramp : vector<2x3xf32>
  %negated = arith.negf %sum : vector<2x3xf32>
  %row = vector.extract %negated[1] : vector<3xf32> from vector<2x3xf32>
  return %row : vector<3xf32>
}

// CHECK-LABEL: llvm.func @math_becomes_intrinsics
// CHECK:         %[[ROOT:.+]] = llvm.intr.sqrt
// CHECK:         llvm.fdiv %{{.+}}, %[[ROOT]]
// CHECK:         "llvm.intr.is.fpclass"(%{{.+}}) <{bit = 504 : i32}>
// CHECK:         "llvm.intr.ctlz"(%{{.+}}) <{is_zero_poison = false}>
func.func @math_becomes_intrinsics(%x: f64, %n: i32) -> (f64, i1, i32) {
  %0 = math.rsqrt %x : f64
  %1 = math.isfinite %x : f64
  %2 = math.ctlz %n : i32
  return %0, %1, %2 : f64, i1, i32
}

// CHECK-LABEL: llvm.func @complex_numbers_are_structs
// CHECK:         llvm.insertvalue %{{.+}}[1] : !llvm.struct<(f64, f64)>
// CHECK:         llvm.fmul
func.func @complex_numbers_are_structs(%x: f64, %y: f64) -> f64 {
  %z = complex.create %x, %y : complex<f64>
  %square = complex.mul %z, %z : complex<f64>
  %imaginary = complex.im %square : complex<f64>
  return %imaginary : f64
}

// CHECK-LABEL: llvm.func @index_ops
// CHECK:         llvm.sext %{{.+}} : i16 to i64
// CHECK:         llvm.intr.umin
// CHECK:         llvm.udiv
// CHECK:         llvm.icmp "sle"
func.func @index_ops(%x: i16, %y: i16) -> (i16, i1) {
  %a = index.casts %x : i16 to index
  %b = index.castu %y : i16 to index
  %three = index.constant 3
  %least = index.minu %a, %b
  %up = index.ceildivu %least, %three
  %down = index.floordivs %a, %three
  %both = index.add %up, %down
  %result = index.casts %both : index to i16
  %holds = index.cmp sle(%a, %b)
  return %result, %holds : i16, i1
}

// CHECK-LABEL: llvm.func @branches
// CHECK:         llvm.switch
// CHECK:       ^{{.+}}(%{{.+}}: i64):
// CHECK:         llvm.cond_br %{{.+}}, ^{{.+}}, ^[[FAIL:.+]]
// CHECK:         llvm.call @puts
// CHECK-NEXT:    llvm.call @abort
func.func @branches(%x: i32, %fine: i1) -> i32 {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  cf.switch %x : i32, [default: ^join(%one : index), 0: ^join(%two : index)]
^join(%n: index):
  cf.assert %fine, "not fine"
  %result = arith.index_cast %n : index to i32
  return %result : i32
}
