"""`-arith-expand`: the arith ops that targets lack, in terms of those that they have."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from pyopt.dialects import arith
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.elementwise import float_type, like, splat_attr
from pyopt.ir import Op
from pyopt.ir.types import BF16, F32, I8, I16, I32, FloatType, IntegerType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert

I4 = IntegerType(4)
F8E8M0, F4E2M1 = FloatType("f8E8M0FNU"), FloatType("f4E2M1FN")
Formula = Callable[..., Term | Declined]


def expansion(*roots: type[Op], makes_constants: bool = True) -> Callable[[Formula], Pattern]:
    """Makes a pattern of `def f(op, *operands: Term) -> Term`."""

    def as_pattern(formula: Formula) -> Pattern:
        @wraps(formula)
        def rewrite(op: Op, rw: Rewriter) -> Outcome:
            if makes_constants and splat_attr(0, op.results[0].type) is None:
                return Declined("the formula needs constants, and the shape is not static")
            result = formula(op, *map(Arithmetic(rw), op.operands))
            return result if isinstance(result, Declined) else rw.replace(op, result.value)

        return pattern(*roots)(rewrite)

    return as_pattern


@expansion(arith.CeilDivUI)
def expand_ceildivui(op: Op, a: Term, b: Term) -> Term:
    """ceildivui(a, b) -> 0 if a == 0 else (a - 1) / b + 1"""
    zero = a.constant(0)
    is_zero = a.eq(zero)
    one = a.constant(1)
    return is_zero.select(zero, (a - one).unsigned / b + one)


@expansion(arith.CeilDivSI)
def expand_ceildivsi(op: Op, a: Term, b: Term) -> Term:
    """ceildivsi(a, b) -> a / b, plus 1 if that is inexact and the signs agree"""
    return signed_ceiling(a, b)


def signed_ceiling(a: Term, b: Term) -> Term:
    zero, one = a.constant(0), a.constant(1)
    quotient = a / b
    falls_short = a.ne(quotient * b) & (a < zero).eq(b < zero)
    return falls_short.select(quotient + one, quotient)


@expansion(arith.FloorDivSI)
def expand_floordivsi(op: Op, a: Term, b: Term) -> Term:
    """floordivsi(a, b) -> a / b, minus 1 if that is inexact and the signs differ"""
    return signed_floor(a, b)


def signed_floor(a: Term, b: Term) -> Term:
    quotient = a / b
    is_inexact = a.ne(quotient * b)
    zero = a.constant(0)
    overshoots = is_inexact & (a < zero).ne(b < zero)
    return overshoots.select(quotient + -1, quotient)


_WINS_IF = {arith.MaxSI: "sgt", arith.MaxUI: "ugt", arith.MinSI: "slt", arith.MinUI: "ult"}


@expansion(*_WINS_IF, makes_constants=False)
def expand_integer_extremum(op: Any, a: Term, b: Term) -> Term:
    """max(a, b) -> a if a > b else b"""
    return a.compare(_WINS_IF[type(op)], b).select(a, b)


@expansion(arith.MaxNumF, arith.MinNumF, makes_constants=False)
def expand_extremum_of_numbers(op: arith.MaxNumF | arith.MinNumF, a: Term, b: Term) -> Term:
    """maxnumf(a, b) -> b if a is NaN else (a if not a <= b else b)"""
    winner = a.compare("ugt" if op.largest else "ult", b).select(a, b)
    return a.compare("uno", a).select(b, winner)


@expansion(arith.MaximumF, arith.MinimumF, makes_constants=False)
def expand_extremum(op: arith.MaximumF | arith.MinimumF, a: Term, b: Term) -> Term:
    """maximumf(a, b) -> b if b is NaN else (a if not a <= b else b), with -0.0 less than 0.0"""
    a_wins = a.compare("ugt" if op.largest else "ult", b)
    if _may_tie_wrongly(op):
        bits = IntegerType(float_type(op.result).width)
        a_bits, b_bits = a.cast(arith.Bitcast, bits), b.cast(arith.Bitcast, bits)
        a_wins |= a.eq(b) & (a_bits > b_bits if op.largest else a_bits < b_bits)
    winner = a_wins.select(a, b)
    return b.compare("uno", b).select(b, winner)


def _may_tie_wrongly(op: arith.MaximumF | arith.MinimumF) -> bool:
    """A comparison takes the two zeros as equal, and the rhs then wins."""
    rhs = arith.constant_float(op.rhs)
    may_lose = rhs is None or (rhs.value == 0 and rhs.format.is_negative(rhs.bits) == op.largest)
    return may_lose and not op.allows("nsz")


# Narrow floats.


def _resized(x: Term, element: FloatType, **flags: object) -> Term:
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
    return _resized(wide, float_type(op.result), fastmath=op.fastmath)


def _truncate_to_f8e8m0(op: arith.TruncF, x: Term) -> Term:
    """Keeps the exponent, as the scale of a block of numbers does."""
    bits = _resized(x, F32, fastmath=op.fastmath).cast(arith.Bitcast, I32)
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
    return _resized((low + high + sign).cast(arith.Bitcast, F32), float_type(op.result))


def _truncate_to_f4e2m1(op: arith.TruncF, x: Term) -> Term:
    """The magnitude's code is the number of midpoints below it. Ties go to the even code."""
    if float_type(x.value).width < 32:
        x = _resized(x, F32)
    bits = x.cast(arith.Bitcast, IntegerType(float_type(x.value).width))
    is_negative = bits < 0
    magnitude = is_negative.select(-x, x)
    (code,) = _constants(x, I4, 0)
    for below, midpoint in enumerate((0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5.0)):
        code = magnitude.compare("uge" if below % 2 else "ugt", midpoint).select(below + 1, code)
    return is_negative.select(code | 8, code).cast(arith.Bitcast, F4E2M1)


_EXTENSIONS = {BF16: _extend_bf16, F8E8M0: _extend_f8e8m0, F4E2M1: _extend_f4e2m1}
_TRUNCATIONS = {BF16: _truncate_to_bf16, F8E8M0: _truncate_to_f8e8m0, F4E2M1: _truncate_to_f4e2m1}


@expansion(arith.ExtF)
def expand_extension(op: arith.ExtF, x: Term) -> Term:
    """extf(x) -> x's bits, moved to where an f32 has them"""
    return _EXTENSIONS[float_type(op.source)](op, x)


@expansion(arith.TruncF)
def expand_truncation(op: arith.TruncF, x: Term) -> Term | Declined:
    """truncf(x) -> the narrow type's bits, computed from x's"""
    if op.roundingmode is not None:
        return Declined("the op names a rounding mode")
    return _TRUNCATIONS[float_type(op.result)](op, x)


@expansion(arith.ScalingExtF, arith.ScalingTruncF, makes_constants=False)
def expand_scaling(
    op: arith.ScalingExtF | arith.ScalingTruncF, x: Term, scale: Term
) -> Term | Declined:
    """scaling_extf(x, s) -> extf(x) * 2^exponent(s); scaling_truncf divides, then truncates"""
    if float_type(op.scale).width < 16 and float_type(op.scale) is not F8E8M0:
        return Declined("the scale is neither f8E8M0FNU nor at least 16 bits wide")
    f = x.maker.with_flags(op.fastmath or arith.STRICT)
    power = _resized(scale, F8E8M0, fastmath=op.fastmath)
    result = float_type(op.result)
    if isinstance(op, arith.ScalingExtF):
        factor = _resized(power, result, fastmath=op.fastmath)
        return f(_resized(x, result, fastmath=op.fastmath)) * factor
    quotient = f(x) / _resized(power, float_type(op.source), fastmath=op.fastmath)
    return _resized(quotient, result, fastmath=op.fastmath, roundingmode=op.roundingmode)


DIVISIONS = [expand_ceildivui, expand_ceildivsi, expand_floordivsi]
_ALWAYS = [
    *DIVISIONS,
    expand_integer_extremum,
    expand_extremum,
    expand_extremum_of_numbers,
    expand_scaling,
]


@register_pass("arith-expand", title="ArithExpandOpsPass")
def arith_expand(
    root: Op,
    *,
    include_bf16: bool = False,
    include_f8e8m0: bool = False,
    include_f4e2m1: bool = False,
) -> bool:
    """Expand rounded divisions, minima, maxima and scaled conversions into simpler arith ops.

    Each `include` option also expands `extf` from that type and `truncf` to it, into integer ops.
    Those for f8E8M0FNU move the exponent's bits: they round toward zero, and read 2^-127 as 0.
    """
    included = {BF16: include_bf16, F8E8M0: include_f8e8m0, F4E2M1: include_f4e2m1}

    def stays(op: arith.Cast) -> bool:
        narrow, wide = sorted([float_type(op.source), float_type(op.result)], key=_width)
        return not included.get(narrow) or (narrow is BF16 and wide is not F32)

    target = Target(
        legal=["arith", "vector"],
        illegal=[kind for each in _ALWAYS for kind in each.roots],
        legal_if={arith.ExtF: stays, arith.TruncF: stays},
    )
    return convert(root, [*_ALWAYS, expand_extension, expand_truncation], target)


def _width(type: FloatType) -> int:
    return type.width
