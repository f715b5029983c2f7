"""Most arith ops have a counterpart in LLVM."""

from __future__ import annotations

from pyopt.dialects import arith, llvm
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.elementwise import integer_type, like
from pyopt.ir import Op, Type, Value
from pyopt.ir.types import BUFFERS, IntegerType, element_type
from pyopt.rewrite import Declined, Outcome

from ..divisions import ROUNDED_DIVISIONS
from ..emitter import (
    NOT_A_ROW,
    UNUSABLE_FLOATS,
    Emitter,
    fastmath_flags,
    has_unusable_floats,
    lower_constant,
    lower_one_to_one,
    lowering,
    with_counterparts,
)

lowering(*with_counterparts("arith"))(lower_one_to_one)
lowering(arith.Constant)(lower_constant)


@lowering(*ROUNDED_DIVISIONS)
def lower_division(op: Op, e: Emitter) -> Outcome:
    """As in `-arith-expand`. The new arith ops are lowered in their turn."""
    a, b = map(Arithmetic(e.rw), op.operands)
    return e.replace(op, ROUNDED_DIVISIONS[type(op)](a, b).value)


@lowering(arith.Select)
def lower_select(op: arith.Select, e: Emitter) -> Outcome:
    return e.replace_elementwise(op, llvm.Select, {}, op.attributes)


@lowering(arith.CmpI)
def lower_cmpi(op: arith.CmpI, e: Emitter) -> Outcome:
    return e.replace_elementwise(op, llvm.ICmp, op.properties, {})


@lowering(arith.CmpF)
def lower_cmpf(op: arith.CmpF, e: Emitter) -> Outcome:
    if has_unusable_floats(op, e.types):
        return UNUSABLE_FLOATS
    properties = {"predicate": op.properties["predicate"], **fastmath_flags(op.fastmath)}
    return e.replace_elementwise(op, llvm.FCmp, properties, {})


@lowering(arith.Bitcast)
def lower_bitcast(op: arith.Bitcast, e: Emitter) -> Outcome:
    if e[op.source].type is e.types[op.result.type]:
        return e.replace(op, e[op.source])
    return e.replace_elementwise(op, llvm.Bitcast, {}, op.attributes)


@lowering(arith.IndexCast, arith.IndexCastUI)
def lower_index_cast(op: arith.IndexCast | arith.IndexCastUI, e: Emitter) -> Outcome:
    """index_cast(x) -> x, truncated or extended"""
    source, type = e[op.source], e.types.of(op.result.type)
    if e.types[element_type(op.source.type)] is e.types[element_type(op.result.type)]:
        return e.replace(op, source)
    if isinstance(op.source.type, BUFFERS):
        return Declined("the elements of a buffer would change their width")

    def resized(row_type: Type, row: Value) -> Value:
        return e.resized(row, row_type, signed=not op.unsigned)

    return e.replace(op, e.by_rows(type, [source], resized))


@lowering(arith.TruncF)
def lower_truncf(op: arith.TruncF, e: Emitter) -> Outcome:
    if op.roundingmode is None or has_unusable_floats(op, e.types):
        return lower_one_to_one(op, e)
    rounding = llvm.ROUNDING_MODES[op.roundingmode]

    def truncate(type: Type, x: Value) -> Value:
        name = "experimental.constrained.fptrunc"
        new = llvm.intrinsic(
            name, x, result=type, roundingmode=rounding, fpExceptionBehavior="ignore"
        )
        new.attributes = op.attributes
        new.set_attribute("fastmath", op.fastmath)
        return e(new)

    return e.replace(op, e.by_rows(e.types.of(op.result.type), e.rw.operands, truncate))


@lowering(arith.AddUIExtended)
def lower_extended_sum(op: Op, e: Emitter) -> Outcome:
    a, b = e.rw.operands
    if isinstance(a.type, llvm.ArrayType):
        return NOT_A_ROW
    pair_type = llvm.StructType([e.types.of(type) for type in op.result_types])
    pair = e(llvm.intrinsic("uadd.with.overflow", a, b, result=pair_type))
    return e.replace(op, [e.extract(pair, 0), e.extract(pair, 1)])


@lowering(arith.MulSIExtended, arith.MulUIExtended)
def lower_extended_product(op: Op, e: Emitter) -> Outcome:
    """The halves of a product of twice the width."""
    a, b = e.rw.operands
    if isinstance(a.type, llvm.ArrayType):
        return NOT_A_ROW
    narrow = integer_type(a)
    extension = llvm.SExt if isinstance(op, arith.MulSIExtended) else llvm.ZExt
    wide = like(a.type, IntegerType(2 * narrow.width))
    product = e.term(e(extension(a, wide))) * e(extension(b, wide))
    low = product.cast(llvm.Trunc, narrow)
    high = (product.unsigned >> narrow.width).cast(llvm.Trunc, narrow)
    return e.replace(op, [low.value, high.value])
