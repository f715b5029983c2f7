"""`-arith-expand`: the arith ops that targets lack, in terms of those that they have."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps

from pyopt.dialects import arith, math
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.elementwise import float_type, splat_attr
from pyopt.ir import Op, Value
from pyopt.ir.elements import DenseElementsAttr, unpack_scalars
from pyopt.ir.types import BF16, F32, IntegerType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert

from .divisions import ROUNDED_DIVISIONS
from .narrow_floats import EXTENSIONS, F4E2M1, F8E8M0, TRUNCATIONS, resized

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


@expansion(*ROUNDED_DIVISIONS)
def expand_division(op: Op, a: Term, b: Term) -> Term:
    """ceildiv(a, b), floordiv(a, b) -> a / b, corrected by 1 where that is needed"""
    return ROUNDED_DIVISIONS[type(op)](a, b)


_WINS_IF: dict[type[Op], str] = {
    arith.MaxSI: "sgt",
    arith.MaxUI: "ugt",
    arith.MinSI: "slt",
    arith.MinUI: "ult",
}


@expansion(*_WINS_IF, makes_constants=False)
def expand_integer_extremum(op: Op, a: Term, b: Term) -> Term:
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


_NEVER_MINUS_ZERO = (arith.SIToFP, arith.UIToFP, math.AbsF, math.Exp, math.Exp2)
_BLIND_TO_SIGNS_OF_ZEROS = (arith.CmpF, arith.FPToSI, arith.FPToUI, math.AbsF, math.Exp, math.Exp2)


def _may_tie_wrongly(op: arith.MaximumF | arith.MinimumF) -> bool:
    """A comparison takes the two zeros as equal, and the rhs then wins."""
    return (
        not op.allows("nsz")
        and _may_be_zero(op.lhs, negative=not op.largest)
        and _may_be_zero(op.rhs, negative=op.largest)
        and not all(isinstance(user, _BLIND_TO_SIGNS_OF_ZEROS) for user in op.users)
    )


def _may_be_zero(value: Value, *, negative: bool) -> bool:
    format = float_type(value).format

    def is_that_zero(bits: int) -> bool:
        return format.is_zero(bits) and format.is_negative(bits) == negative

    if number := arith.constant_float(value):
        return is_that_zero(number.bits)
    if isinstance(numbers := value.owner.constant, DenseElementsAttr):
        return any(map(is_that_zero, unpack_scalars(numbers.data, float_type(value))))
    if negative and isinstance(value.owner, _NEVER_MINUS_ZERO):
        return False
    return is_that_zero(format.from_float(-0.0 if negative else 0.0))


@expansion(arith.ExtF)
def expand_extension(op: arith.ExtF, x: Term) -> Term:
    """extf(x) -> x's bits, moved to where an f32 has them"""
    return EXTENSIONS[float_type(op.source)](op, x)


@expansion(arith.TruncF)
def expand_truncation(op: arith.TruncF, x: Term) -> Term | Declined:
    """truncf(x) -> the narrow type's bits, computed from x's"""
    if op.roundingmode is not None:
        return Declined("the op names a rounding mode")
    return TRUNCATIONS[float_type(op.result)](op, x)


@expansion(arith.ScalingExtF, arith.ScalingTruncF, makes_constants=False)
def expand_scaling(
    op: arith.ScalingExtF | arith.ScalingTruncF, x: Term, scale: Term
) -> Term | Declined:
    """scaling_extf(x, s) -> extf(x) * 2^exponent(s); scaling_truncf divides, then truncates"""
    if float_type(op.scale).width < 16 and float_type(op.scale) is not F8E8M0:
        return Declined("the scale is neither f8E8M0FNU nor at least 16 bits wide")
    f = x.maker.with_flags(op.fastmath or arith.STRICT)
    power = resized(scale, F8E8M0, fastmath=op.fastmath)
    result = float_type(op.result)
    if isinstance(op, arith.ScalingExtF):
        factor = resized(power, result, fastmath=op.fastmath)
        return f(resized(x, result, fastmath=op.fastmath)) * factor
    quotient = f(x) / resized(power, float_type(op.source), fastmath=op.fastmath)
    return resized(quotient, result, fastmath=op.fastmath, roundingmode=op.roundingmode)


_ALWAYS = [
    expand_division,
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
        narrow, wide = sorted(map(float_type, (op.source, op.result)), key=lambda type: type.width)
        return not included.get(narrow) or (narrow is BF16 and wide is not F32)

    target = Target(
        legal=["arith", "vector"],
        illegal=[kind for each in _ALWAYS for kind in each.roots],
        legal_if={arith.ExtF: stays, arith.TruncF: stays},
    )
    return convert(root, [*_ALWAYS, expand_extension, expand_truncation], target)
