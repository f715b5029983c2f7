"""Conversions to and from the floats that targets lack, as formulas on their bits."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith.terms import Term
from pyopt.dialects.elementwise import float_type, like
from pyopt.ir.types import BF16, F32, I8, I16, I32, FloatType, IntegerType

I4 = IntegerType(4)
F8E8M0, F4E2M1 = FloatType("f8E8M0FNU"), FloatType("f4E2M1FN")


def resized(x: Term, element: FloatType, **flags: object) -> Term:
    width = float_type(x.value).width
    if width == element.width:
        return x
    kind = arith.ExtF if width < element.width else arith.TruncF
    return x.maker(kind.create((x.value,), (like(x.type, element),), **flags))


def _constants(model: Term, element: IntegerType, *numbers: int) -> list[Term]:
    return [model.maker.constant(number, like(model.type, element)) for number in numbers]


def _extend_bf16(op: arith.ExtF, x: Term) -> Term:
    return (x.cast(arith.Bitcast, I16).cast(arith.ExtUI, I32) << 16).cast(arith.Bitcast, F32)


def _truncate_to_bf16(op: arith.TruncF, x: Term) -> Term:
    """A carry out of the fraction rounds up into the exponent, and at last to infinity."""
    is_nan = x.compare("une", x)
    (below_half,), (nan,) = _constants(x, I32, 0x7FFF), _constants(x, I16, 0x7FC0)
    dropped, one = _constants(x, I32, 16, 1)
    bits = x.cast(arith.Bitcast, I32)
    rounded = bits + (((bits.unsigned >> dropped) & one) + below_half)
    kept = (rounded.unsigned >> dropped).cast(arith.TruncI, I16)
    return is_nan.select(nan, kept).cast(arith.Bitcast, BF16)


def _extend_f8e8m0(op: arith.ExtF, x: Term) -> Term:
    exponent = x.cast(arith.Bitcast, I8)
    narrow_nan = exponent.constant(-1)
    nan, fraction_width = _constants(x, I32, -1, 23)
    bits = exponent.cast(arith.ExtUI, I32) << fraction_width
    wide = exponent.eq(narrow_nan).select(nan, bits).cast(arith.Bitcast, F32)
    return resized(wide, float_type(op.result), fastmath=op.fastmath)


def _truncate_to_f8e8m0(op: arith.TruncF, x: Term) -> Term:
    """Keeps the exponent, as the scale of a block of numbers does."""
    bits = resized(x, F32, fastmath=op.fastmath).cast(arith.Bitcast, I32)
    return (bits.unsigned >> 23).cast(arith.TruncI, I8).cast(arith.Bitcast, F8E8M0)


def _extend_f4e2m1(op: arith.ExtF, x: Term) -> Term:
    code = x.cast(arith.Bitcast, I4)
    zero, half, two, large = _constants(x, I4, 0, 1, 2, 4)
    magnitude = code & 7
    (shift,) = _constants(x, I32, 20)
    moved = magnitude << two
    low = magnitude.eq(half).select(zero, moved).cast(arith.ExtUI, I32) << shift
    nothing, from_two, from_half = _constants(x, I32, 0, 0x40000000, 0x3F000000)
    nonzero = (magnitude.unsigned >= large).select(from_two, from_half)
    high = magnitude.eq(zero).select(nothing, nonzero)
    minus = nothing.constant(1 << 31)
    sign = (code.unsigned >= 8).select(minus, nothing)
    return resized((low + high + sign).cast(arith.Bitcast, F32), float_type(op.result))


def _truncate_to_f4e2m1(op: arith.TruncF, x: Term) -> Term:
    """The magnitude's code is the number of midpoints below it. Ties go to the even code."""
    if float_type(x.value).width < 32:
        x = resized(x, F32)
    bits = x.cast(arith.Bitcast, IntegerType(float_type(x.value).width))
    is_negative = bits < 0
    magnitude = is_negative.select(-x, x)
    (code,) = _constants(x, I4, 0)
    for below, midpoint in enumerate((0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5.0)):
        code = magnitude.compare("uge" if below % 2 else "ugt", midpoint).select(below + 1, code)
    return is_negative.select(code | 8, code).cast(arith.Bitcast, F4E2M1)


EXTENSIONS = {BF16: _extend_bf16, F8E8M0: _extend_f8e8m0, F4E2M1: _extend_f4e2m1}
TRUNCATIONS = {BF16: _truncate_to_bf16, F8E8M0: _truncate_to_f8e8m0, F4E2M1: _truncate_to_f4e2m1}
