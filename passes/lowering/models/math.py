"""Math ops become intrinsics, or short formulas of them."""

from __future__ import annotations

from pyopt.dialects import arith, llvm, math
from pyopt.dialects.arith.terms import Term
from pyopt.ir import Op, Type, Value
from pyopt.ir.attributes import FALSE, IntegerAttr
from pyopt.ir.types import I32, VectorType
from pyopt.rewrite import Declined, Outcome

from ..emitter import (
    UNUSABLE_FLOATS,
    Emitter,
    fastmath_flags,
    has_unusable_floats,
    lower_one_to_one,
    lowering,
    with_counterparts,
)

lowering(*with_counterparts("math"))(lower_one_to_one)

_FLOAT_CLASSES = {math.IsNaN: 0b0000000011, math.IsFinite: 0b0111111000}


@lowering(math.AbsI, math.CountLeadingZeros, math.CountTrailingZeros)
def lower_total_function(op: Op, e: Emitter) -> Outcome:
    """The intrinsic has a flag that would make one operand's result poison."""
    kind = llvm.COUNTERPARTS[op.name]
    return e.replace_elementwise(op, kind, dict.fromkeys(kind.layout().properties, FALSE), {})


@lowering(math.FPowI)
def lower_integer_power(op: Op, e: Emitter) -> Outcome:
    if isinstance(op.operands[1].type, VectorType):
        return Declined("the intrinsic takes one exponent for all lanes")
    return lower_one_to_one(op, e)


@lowering(*_FLOAT_CLASSES)
def lower_classification(op: math.IsNaN | math.IsFinite, e: Emitter) -> Outcome:
    if has_unusable_floats(op, e.types):
        return UNUSABLE_FLOATS
    classes = {"bit": IntegerAttr(_FLOAT_CLASSES[type(op)], I32)}
    return e.replace_elementwise(op, llvm.INTRINSICS["is.fpclass"], classes, {})


@lowering(math.SinCos)
def lower_sincos(op: math.SinCos, e: Emitter) -> Outcome:
    x = e[op.operand]
    if has_unusable_floats(op, e.types) or isinstance(x.type, llvm.ArrayType):
        return Declined("the intrinsic takes no operand of this type")
    type, flags = llvm.StructType([x.type] * 2), fastmath_flags(op.fastmath)
    pair = e(llvm.INTRINSICS["sincos"].create((x,), (type,), flags, op.attributes))
    return e.replace(op, [e.extract(pair, 0), e.extract(pair, 1)])


@lowering(math.ExpM1, math.Log1p, math.Rsqrt)
def lower_by_formula(op: arith.FloatUnary, e: Emitter) -> Outcome:
    """expm1(x) -> exp(x) - 1;  log1p(x) -> log(1 + x);  rsqrt(x) -> 1 / sqrt(x)"""
    if has_unusable_floats(op, e.types):
        return UNUSABLE_FLOATS
    if isinstance(op, math.Log1p) and not e.options.approximate_log1p:
        return Declined("approximate-log1p is off")

    def marked(term: Term) -> Term:
        assert isinstance(term.value.owner, Op)
        term.value.owner.attributes = op.attributes
        return term

    def formula(type: Type, row: Value) -> Value:
        x = e.term(row, op.fastmath)
        one = x.constant(1)
        if isinstance(op, math.ExpM1):
            return marked(marked(x.apply(math.Exp)) - one).value
        if isinstance(op, math.Log1p):
            return marked(marked(one + x).apply(math.Log)).value
        return marked(one / marked(x.apply(math.Sqrt))).value

    return e.replace(op, e.by_rows(e.types.of(op.result.type), e.rw.operands, formula))
