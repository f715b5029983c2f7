"""`-convert-complex-to-standard`: complex functions as formulas on real and imaginary parts.

The order of the ops, and which of them carry the fast-math flags, are mlir-opt's.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from math import inf, nan
from typing import Any, Literal

from pyopt.dialects import arith, complex, math
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.ir import Op
from pyopt.ir.types import ComplexType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert

from .complex_division import Parts, Range, choose, divide

Formula = Callable[..., Term | Parts]


def _as_pattern(formula: Formula, *roots: type[Op]) -> Pattern:
    @wraps(formula)
    def rewrite(op: Any, rw: Rewriter) -> Outcome:
        f = Arithmetic(rw, getattr(op, "fastmath", None) or arith.STRICT)
        result = formula(*map(f, op.operands))
        return rw.replace(op, (result if isinstance(result, Term) else _number(*result)).value)

    return pattern(*roots)(rewrite)


_PATTERNS: list[Pattern] = []


def formula_for(kind: type[Op]) -> Callable[[Formula], Formula]:
    """Lowers the op by `def f(*operands: Term)`, which gives a term or a number's two parts."""

    def register(formula: Formula) -> Formula:
        _PATTERNS.append(_as_pattern(formula, kind))
        return formula

    return register


def _re(z: Term) -> Term:
    return z.maker(complex.Re(z.value))


def _im(z: Term) -> Term:
    return z.maker(complex.Im(z.value))


def _parts(z: Term) -> Parts:
    return _re(z), _im(z)


def _number(real: Term, imaginary: Term) -> Term:
    return real.maker(complex.Create(real.value, imaginary.value))


def _part_constants(z: Term, *numbers: float) -> list[Term]:
    assert isinstance(z.type, ComplexType)
    return [z.maker.constant(number, z.type.element) for number in numbers]


def _exact(x: Term) -> Term:
    """For an operator that takes no fast-math flags."""
    return x.maker.with_flags(arith.STRICT)(x)


def _unbounded(x: Term) -> Term:
    """For operators that may meet NaNs and infinities even if the op's operands have none."""
    flags = [flag for flag in x.maker.fastmath if flag not in ("nnan", "ninf")]
    return x.maker.with_flags(arith.FastMath(*flags))(x)


def _is_finite_math(x: Term) -> bool:
    return "nnan" in x.maker.fastmath and "ninf" in x.maker.fastmath


def _is_nan(x: Term) -> Term:
    return x.compare("uno", x)


def _modulus(x: Term, y: Term, power: Literal["1", "1/2", "-1/2"] = "1") -> Term:
    """|x + yi| to a power, as `large * sqrt(1 + (small / large)^2)`, which cannot overflow."""
    one = x.constant(1)
    x_size, y_size = x.apply(math.AbsF), y.apply(math.AbsF)
    large = _unbounded(x_size.apply(arith.MaximumF, y_size))
    small = _unbounded(x_size.apply(arith.MinimumF, y_size))
    ratio = small / large
    factor = ratio * ratio + one
    if power == "1/2":
        quarter = x.constant(0.25)
        result = large.apply(math.Sqrt) * factor.apply(math.PowF, quarter)
    else:
        if power == "-1/2":
            factor, small, large = (each.apply(math.Rsqrt) for each in (factor, small, large))
        result = large * factor.apply(math.Sqrt)
    return x.maker(_is_nan(result).select(small, result))


@formula_for(complex.Abs)
def lower_abs(z: Term) -> Term:
    return _modulus(*_parts(z))


@formula_for(complex.Angle)
def lower_angle(z: Term) -> Term:
    x, y = _parts(z)
    return y.apply(math.Atan2, x)


@formula_for(complex.Conj)
def lower_conj(z: Term) -> Parts:
    return _re(z), -_exact(_im(z))


@formula_for(complex.Neg)
def lower_neg(z: Term) -> Parts:
    x, y = _parts(_exact(z))
    return -x, -y


@formula_for(complex.Equal)
def lower_eq(z: Term, w: Term) -> Term:
    (a, b), (c, d) = _parts(z), _parts(w)
    return a.eq(c) & b.eq(d)


@formula_for(complex.NotEqual)
def lower_neq(z: Term, w: Term) -> Term:
    (a, b), (c, d) = _parts(z), _parts(w)
    return a.compare("une", c) | b.compare("une", d)


@formula_for(complex.Add)
def lower_add(z: Term, w: Term) -> Parts:
    return _re(z) + _re(w), _im(z) + _im(w)


@formula_for(complex.Sub)
def lower_sub(z: Term, w: Term) -> Parts:
    return _re(z) - _re(w), _im(z) - _im(w)


@formula_for(complex.Mul)
def lower_mul(z: Term, w: Term) -> Parts:
    (a, b), (c, d) = _parts(z), _parts(w)
    return a * c - b * d, b * c + a * d


@formula_for(complex.Sign)
def lower_sign(z: Term) -> Term:
    """z / |z|, or z if that is 0"""
    x, y = _parts(z)
    zero = x.constant(0)
    is_zero = _exact(x).eq(zero) & _exact(y).eq(zero)
    size = _modulus(*_parts(z))
    return is_zero.select(z, _number(x / size, y / size))


def _trigonometric_parts(z: Term) -> tuple[Term, Term, Term, Term]:
    """exp(y) / 2, exp(-y) / 2, sin(x) and cos(x)."""
    x, y = _parts(z)
    half = x.constant(0.5)
    growth = y.apply(math.Exp)
    return half * growth, half / growth, x.apply(math.Sin), x.apply(math.Cos)


@formula_for(complex.Cos)
def lower_cos(z: Term) -> Parts:
    rising, falling, sin, cos = _trigonometric_parts(z)
    return (falling + rising) * cos, (falling - rising) * sin


@formula_for(complex.Sin)
def lower_sin(z: Term) -> Parts:
    rising, falling, sin, cos = _trigonometric_parts(z)
    return (rising + falling) * sin, (rising - falling) * cos


def _tanh(x: Term, y: Term, minus_one: Term) -> Parts:
    """(sinh(2x) + i sin(2y)) / (cosh(2x) + cos(2y)), with both sides doubled."""
    infinity, four = x.constant(inf), x.constant(4)
    twice = x + x
    twice_negated = minus_one * twice
    rising, falling = twice.apply(math.ExpM1), twice_negated.apply(math.ExpM1)
    sinh = rising - falling
    cos = y.apply(math.Cos)
    cos_term = cos * cos * four
    sin = four * (cos * y.apply(math.Sin))
    cosh_term = rising + falling
    denominator = cosh_term + cos_term
    real = cosh_term.eq(infinity).select(minus_one.apply(math.CopySign, x), sinh / denominator)
    imaginary = sin / denominator
    if _is_finite_math(x):
        return real, imaginary
    x_size, zero, not_a_number = x.apply(math.AbsF), x.constant(0), x.constant(nan)
    x_is_infinite, y_is_zero = x_size.eq(infinity), y.eq(zero)
    x_is_finite = x_is_infinite ^ 1
    sin_is_nan = _is_nan(sin)
    is_undefined = sin_is_nan & x_is_finite
    is_real = y_is_zero | (x_is_infinite & sin_is_nan)
    return is_undefined.select(not_a_number, real), is_real.select(zero, imaginary)


@formula_for(complex.Tanh)
def lower_tanh(z: Term) -> Parts:
    x, y = _parts(z)
    return _tanh(x, y, x.constant(-1))


@formula_for(complex.Tan)
def lower_tan(z: Term) -> Parts:
    """-i tanh(iz)"""
    x, y = _parts(z)
    minus_one = x.constant(-1)
    real, imaginary = _tanh(y * minus_one, x, minus_one)
    return imaginary, real * minus_one


@formula_for(complex.Exp)
def lower_exp(z: Term) -> Parts:
    """exp(x) (cos(y) + i sin(y)), with exp(x) taken in two halves where it overflows"""
    x, y = _parts(z)
    zero, half, infinity = _part_constants(z, 0, 0.5, inf)
    whole, root = x.apply(math.Exp), (x * half).apply(math.Exp)
    cos, sin = y.apply(math.Cos), y.apply(math.Sin)
    overflows, is_real = whole.eq(infinity), _exact(y).eq(zero)

    def scaled(factor: Term) -> Term:
        direct = whole * factor
        return overflows.select(root * factor * root, direct)

    return scaled(cos), is_real.select(zero, scaled(sin))


# (cos(y) - 1 + y^2 / 2) / y^4 in powers of y^2, highest first, for |y| < pi / 4 (after Cephes).
_COSINE_TAIL = (
    4.7377507964246204691685e-14,
    -1.1470284843425359765671e-11,
    2.0876754287081521758361e-9,
    -2.7557319214999787979814e-7,
    2.4801587301570552304991e-5,
    -1.3888888888888872993737e-3,
    4.1666666666666666609054e-2,
)


def _cos_minus_one(y: Term) -> Term:
    minus_half, minus_one = y.constant(-0.5), y.constant(-1)
    direct = y.apply(math.Cos) + minus_one
    square = y * y
    fourth = square * square
    tail = y.constant(_COSINE_TAIL[0])
    for coefficient in _COSINE_TAIL[1:]:
        tail = tail.apply(math.Fma, square, y.constant(coefficient))
    series = _exact(fourth * tail) + minus_half * square
    return (square >= 0.61685).select(direct, series)


@formula_for(complex.Expm1)
def lower_expm1(z: Term) -> Parts:
    """expm1(x) cos(y) + (cos(y) - 1) + i exp(x) sin(y)"""
    x, y = _parts(z)
    zero, one = _part_constants(z, 0, 1)
    expm1 = x.apply(math.ExpM1)
    exp, sin = expm1 + one, y.apply(math.Sin)
    cosm1 = _cos_minus_one(y)
    return expm1 * (cosm1 + one) + cosm1, y.eq(zero).select(zero, exp * sin)


@formula_for(complex.Log)
def lower_log(z: Term) -> Parts:
    real = _modulus(*_parts(z)).apply(math.Log)
    x, y = _parts(z)
    return real, y.apply(math.Atan2, x)


@formula_for(complex.Log1p)
def lower_log1p(z: Term) -> Parts:
    """log1p(large - 1) + log1p((small / large)^2) / 2 + i angle(1 + z), of the parts of 1 + z"""
    x, y = _parts(z)
    half, one = _part_constants(z, 0.5, 1)
    shifted = x + one
    x_size, y_size = shifted.apply(math.AbsF), y.apply(math.AbsF)
    large, small = x_size.apply(arith.MaximumF, y_size), x_size.apply(arith.MinimumF, y_size)
    excess = (shifted > y_size).select(x, large - one)
    ratio = _unbounded(small) / large
    of_large = excess.apply(math.Log1p)
    real = _unbounded(half) * (ratio * ratio).apply(math.Log1p) + of_large
    return _is_nan(real).select(small, real), y.apply(math.Atan2, shifted)


@formula_for(complex.Sqrt)
def lower_sqrt(z: Term) -> Parts:
    """sqrt(|z|) at half the angle"""
    zero, half = _part_constants(z, 0, 0.5)
    x, y = _parts(z)
    size = _modulus(x, y, "1/2")
    angle = y.apply(math.Atan2, x) * half
    cos, sin = angle.apply(math.Cos), angle.apply(math.Sin)
    is_real = sin.eq(zero)
    real, imaginary = size * cos, is_real.select(zero, size * sin)
    if not _is_finite_math(z):
        infinity, minus_infinity, not_a_number = _part_constants(z, inf, -inf, nan)
        y_size = y.apply(math.AbsF)
        y_is_infinite, y_is_finite = y_size.eq(infinity), y_size.ne(infinity)
        x_is_highest, x_is_lowest = x.eq(infinity), x.eq(minus_infinity)
        real = (x_is_lowest & y_is_finite).select(zero, real)
        real = (y_is_infinite | x_is_highest).select(infinity, real)
        pole = infinity.apply(math.CopySign, y)
        imaginary = _is_nan(_exact(size)).select(not_a_number, imaginary)
        imaginary = (y_is_infinite | x_is_lowest).select(pole, imaginary)
    return choose(size.eq(zero), (zero, zero), (real, imaginary))


@formula_for(complex.Rsqrt)
def lower_rsqrt(z: Term) -> Parts:
    """1 / sqrt(|z|) at minus half the angle"""
    zero, infinity, minus_half, not_a_number = _part_constants(z, 0, inf, -0.5, nan)
    x, y = _parts(z)
    size = _modulus(x, y, "-1/2")
    angle = y.apply(math.Atan2, x) * minus_half
    cos, sin = angle.apply(math.Cos), angle.apply(math.Sin)
    result = size * cos, size * sin
    if not _is_finite_math(z):
        minus_one = x.constant(-1)
        vanished = zero.apply(math.CopySign, x), minus_one * zero.apply(math.CopySign, y)
        x_size, y_size = x.apply(math.AbsF), y.apply(math.AbsF)
        y_is_infinite, x_is_nan, x_is_infinite = (
            y_size.eq(infinity),
            _is_nan(x),
            x_size.eq(infinity),
        )
        result = choose((y_is_infinite & x_is_nan) | x_is_infinite, vanished, result)
    return choose(x.eq(zero) & y.eq(zero), (infinity, not_a_number), result)


@formula_for(complex.Pow)
def lower_pow(z: Term, w: Term) -> Term:
    """|z|^c exp(-d angle) at the angle `c angle + d log|z|`, for w = c + di"""
    (c, d), (a, b) = _parts(w), _parts(z)
    size = _modulus(*_parts(z))
    raised, minus_d, angle = size.apply(math.PowF, c), -d, b.apply(math.Atan2, a)
    length = raised * (minus_d * angle).apply(math.Exp)
    log = size.apply(math.Log)
    turn = c * angle + d * log
    cos, sin = turn.apply(math.Cos), turn.apply(math.Sin)

    infinity, zero, one = _part_constants(z, inf, 0, 1)
    unity, nothing, unbounded = _number(one, zero), _number(zero, zero), _number(infinity, zero)
    z_is_zero, w_is_real, c_is_zero, z_is_real = (part.eq(zero) for part in (size, d, c, b))
    c_is_natural = zero <= c
    ordinary = length * cos, length * sin
    of_zero, result = c_is_zero.select(unity, nothing), _number(*ordinary)
    result = (z_is_zero & w_is_real & c_is_natural).select(of_zero, result)
    result = (c_is_zero & w_is_real).select(unity, result)
    result = (a.eq(one) & z_is_real).select(unity, result)
    z_is_infinity = a.eq(infinity) & z_is_real
    result = (z_is_infinity & (w_is_real & (c > zero))).select(unbounded, result)
    return (z_is_infinity & (w_is_real & (c < zero))).select(nothing, result)


@formula_for(complex.PowI)
def lower_powi(z: Term, n: Term) -> Term:
    assert isinstance(z.type, ComplexType)
    exponent = n.cast(arith.SIToFP, z.type.element)
    return z.apply(complex.Pow, _number(exponent, exponent.constant(0)))


@formula_for(complex.Atan2)
def lower_atan2(y: Term, x: Term) -> Term:
    """-i log((x + iy) / sqrt(x^2 + y^2))"""
    norm = x.apply(complex.Mul, x).apply(complex.Add, y.apply(complex.Mul, y)).apply(complex.Sqrt)
    zero, one = _part_constants(x, 0, 1)
    point = x.apply(complex.Add, _number(zero, one).apply(complex.Mul, y))
    log = point.apply(complex.Div, norm).apply(complex.Log)
    return _number(zero, zero.constant(-1)).apply(complex.Mul, log)


@register_pass("convert-complex-to-standard", title="ConvertComplexToStandardPass")
def convert_complex_to_standard(root: Op, *, complex_range: Range = "improved") -> bool:
    """Compute complex functions from their operands' parts, with arith and math ops.

    With `complex-range=improved` a division avoids overflow and handles infinities; with `basic`
    or `none` it is the textbook formula.
    """

    def lower_div(z: Term, w: Term) -> Parts:
        return divide(*_parts(z), *_parts(w), complex_range)

    target = Target(legal=["arith", "math", complex.Create, complex.Re, complex.Im])
    return convert(root, [*_PATTERNS, _as_pattern(lower_div, complex.Div)], target)
