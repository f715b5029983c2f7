"""The math dialect: functions beyond basic arithmetic."""

from __future__ import annotations

import math
from collections.abc import Callable
from math import copysign, inf, isfinite, nan
from typing import ClassVar

from ..ir import Attribute, Folded, Op, Value
from ..ir.attributes import FloatAttr, IntegerAttr, wrap_integer
from ..ir.constraints import BOOL_LIKE, FLOAT_LIKE, INT_LIKE
from ..ir.fields import Operand, Result
from ..ir.floats import FloatFormat
from ..ir.inference import AllSame
from ..ir.registry import OPS
from ..ir.traits import ELEMENTWISE, PURE, SAME_SHAPES, SAME_TYPES
from ..ir.types import F32, F64, I1
from .arith.flags import FASTMATH, STRICT, FastMath, WithFastMath
from .arith.floats import FloatBinary, FloatOp, FloatUnary, divide, float_result, with_sign
from .arith.integers import IntBinary
from .elementwise import (
    Elementwise,
    as_signed,
    as_unsigned,
    booleans_like,
    float_type,
    integer_type,
    rounded,
)


class Transcendental(FloatOp):
    """Like mlir-opt, it folds only in the formats that C's library computes in."""

    def fold_element(self, *elements: FloatAttr) -> Attribute | None:
        if elements[0].type not in (F32, F64):
            return None
        return float_result(self.compute(*[element.value for element in elements]), *elements)

    def fold(self) -> Folded:
        return self.fold_constants()


class Function(Transcendental, FloatUnary):
    """One of Python's functions, with a result where that raises."""

    function: ClassVar[Callable[[float], float]]
    poles: ClassVar[dict[float, float]] = {}
    is_odd: ClassVar[bool] = False  # So it overflows to either infinity.

    def compute(self, *operands: float) -> float:
        (x,) = operands
        try:
            return type(self).function(x)
        except OverflowError:
            return copysign(inf, x) if self.is_odd else inf
        except ValueError:
            return self.poles.get(x, nan)


class Acos(Function, name="math.acos"):
    function = math.acos


class Acosh(Function, name="math.acosh"):
    function = math.acosh


class Asin(Function, name="math.asin"):
    function = math.asin


class Asinh(Function, name="math.asinh"):
    function = math.asinh


class Atan(Function, name="math.atan"):
    function = math.atan


class Atanh(Function, name="math.atanh"):
    function = math.atanh
    poles: ClassVar = {1.0: inf, -1.0: -inf}


class Cos(Function, name="math.cos"):
    function = math.cos


class Cosh(Function, name="math.cosh"):
    function = math.cosh


class Erf(Function, name="math.erf"):
    function = math.erf


class Erfc(Function, name="math.erfc"):
    function = math.erfc


class Exp(Function, name="math.exp"):
    function = math.exp


class Exp2(Function, name="math.exp2"):
    function = math.exp2


class ExpM1(Function, name="math.expm1"):
    function = math.expm1


class Sin(Function, name="math.sin"):
    function = math.sin


class Sinh(Function, name="math.sinh"):
    function, is_odd = math.sinh, True


class Tan(Function, name="math.tan"):
    function = math.tan


class Tanh(Function, name="math.tanh"):
    function = math.tanh


class Partial(Function):
    """It is not folded below the start of its domain, where -0.0 is below 0.0."""

    start: ClassVar[float] = 0.0

    def fold_element(self, *elements: FloatAttr) -> Attribute | None:
        below = copysign(1.0, elements[0].value - self.start) < 0
        return None if below else super().fold_element(*elements)


class Sqrt(Partial, name="math.sqrt"):
    function = math.sqrt


class Logarithm(Partial):
    poles: ClassVar = {0.0: -inf}


class Log(Logarithm, name="math.log"):
    function = math.log


class Log2(Logarithm, name="math.log2"):
    function = math.log2


class Log10(Logarithm, name="math.log10"):
    function = math.log10


class Log1p(Partial, name="math.log1p"):
    function, start = math.log1p, -1.0
    poles: ClassVar = {-1.0: -inf}


class Cbrt(FloatUnary, name="math.cbrt"):
    def compute(self, *operands: float) -> float:
        return math.cbrt(operands[0])


class Rsqrt(FloatUnary, name="math.rsqrt"):
    def compute(self, *operands: float) -> float:
        (x,) = operands
        return nan if x < 0 else divide(1.0, math.sqrt(x))


class Integral(FloatUnary):
    """Rounds to a whole number, keeping the sign of a zero."""

    folds_any_format: ClassVar[bool] = False

    def whole(self, numerator: int, denominator: int) -> int:
        """Only the magnitude of the result is used."""
        raise NotImplementedError

    def compute(self, *operands: float) -> float:
        (x,) = operands
        return copysign(self.whole(*x.as_integer_ratio()), x) if isfinite(x) else x

    def fold_element(self, *elements: FloatAttr) -> Attribute | None:
        (x,) = elements
        if not self.folds_any_format and x.type not in (F32, F64):
            return None
        if not x.format.is_finite(x.bits):
            return float_result(x.value, x)
        bits = x.format.from_int(self.whole(*x.format.to_ratio(x.bits))).bits
        return with_sign(FloatAttr.from_bits(bits, x.type), x.format.is_negative(x.bits))

    def fold(self) -> Folded:
        return self.fold_constants()


class Ceil(Integral, name="math.ceil"):
    folds_any_format = True

    def whole(self, numerator: int, denominator: int) -> int:
        return -(-numerator // denominator)


class Floor(Integral, name="math.floor"):
    folds_any_format = True

    def whole(self, numerator: int, denominator: int) -> int:
        return numerator // denominator


class Trunc(Integral, name="math.trunc"):
    def whole(self, numerator: int, denominator: int) -> int:
        return abs(numerator) // denominator


class Round(Integral, name="math.round"):
    def whole(self, numerator: int, denominator: int) -> int:
        return (2 * abs(numerator) + denominator) // (2 * denominator)


class RoundEven(Integral, name="math.roundeven"):
    folds_any_format = True

    def whole(self, numerator: int, denominator: int) -> int:
        above, remainder = divmod(2 * numerator + denominator, 2 * denominator)
        return above if remainder else above & ~1


class AbsF(FloatUnary, name="math.absf"):
    def compute(self, *operands: float) -> float:
        return abs(operands[0])

    def fold_element(self, *elements: FloatAttr) -> Attribute:
        return with_sign(elements[0], False)

    def fold(self) -> Folded:
        return self.fold_constants()


class CopySign(FloatBinary, name="math.copysign"):
    def compute(self, *operands: float) -> float:
        return copysign(*operands)

    def fold_element(self, *elements: FloatAttr) -> Attribute:
        magnitude, sign = elements
        return with_sign(magnitude, sign.format.is_negative(sign.bits))

    def fold(self) -> Folded:
        return self.fold_constants()


class Atan2(Transcendental, FloatBinary, name="math.atan2"):
    def compute(self, *operands: float) -> float:
        return math.atan2(*operands)


def _power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and exponent % 1:
            return nan
        return copysign(inf, base) if exponent % 2 == 1 else inf


class PowF(Transcendental, FloatBinary, name="math.powf"):
    def compute(self, *operands: float) -> float:
        return _power(*operands)


class FPowI(WithFastMath, name="math.fpowi", traits=PURE | ELEMENTWISE | SAME_SHAPES):
    lhs, rhs = Operand(FLOAT_LIKE), Operand(INT_LIKE)
    result = Result(FLOAT_LIKE, type=AllSame("lhs", "result"))
    format = f"$lhs `,` $rhs {FASTMATH} attr-dict `:` type($lhs) `,` type($rhs)"

    def __init__(self, lhs: Value, rhs: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((lhs, rhs), (lhs.type,), fastmath=fastmath)

    def evaluate(self, *scalars: float) -> float:
        base, exponent = scalars[0], as_signed(int(scalars[1]), integer_type(self.rhs).width)
        # A large exponent would lose its parity on the way to a float.
        magnitude = _power(abs(base), max(-(2**1000), min(exponent, 2**1000)))
        power = copysign(magnitude, base) if exponent % 2 else magnitude
        return rounded(power, float_type(self.result))


class Ternary(FloatOp):
    result = Result(FLOAT_LIKE)

    def __init__(self, a: Value, b: Value, c: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((a, b, c), (a.type,), fastmath=fastmath)


class Fma(Ternary, name="math.fma"):
    a, b, c = Operand(FLOAT_LIKE), Operand(FLOAT_LIKE), Operand(FLOAT_LIKE)
    format = f"$a `,` $b `,` $c {FASTMATH} attr-dict `:` type($result)"

    def compute(self, *operands: float) -> float:
        a, b, c = operands
        if not (isfinite(a) and isfinite(b)):
            return a * b + c
        if not isfinite(c):
            return c
        (p, q), (r, s), (t, u) = [x.as_integer_ratio() for x in operands]
        numerator, format = p * r * u + t * q * s, float_type(self.result).format
        if numerator == 0:
            return a * b + c
        return format.to_float(format.from_ratio(numerator, q * s * u).bits)


class ClampF(Ternary, name="math.clampf"):
    value, min, max = Operand(FLOAT_LIKE), Operand(FLOAT_LIKE), Operand(FLOAT_LIKE)
    format = f"$value `to` ` ` `[` $min `,` $max `]` {FASTMATH} attr-dict `:` type($result)"

    def compute(self, *operands: float) -> float:
        value, low, high = operands
        return nan if any(map(math.isnan, operands)) else max(min(value, high), low)


class SinCos(WithFastMath, name="math.sincos", traits=PURE | ELEMENTWISE | SAME_SHAPES):
    operand = Operand(FLOAT_LIKE)
    sin, cos = (Result(FLOAT_LIKE, type=AllSame("operand", "sin", "cos")) for _ in range(2))
    format = f"$operand {FASTMATH} attr-dict `:` type($operand)"

    def __init__(self, operand: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((operand,), (operand.type, operand.type), fastmath=fastmath)

    def result_names(self) -> tuple[str, str]:
        return "sin", "cos"

    def evaluate(self, *scalars: float) -> tuple[float, float]:
        x, type = scalars[0] if isfinite(scalars[0]) else nan, float_type(self.operand)
        return rounded(math.sin(x), type), rounded(math.cos(x), type)


class Unary(Elementwise, traits=PURE | ELEMENTWISE):
    """`math.op %a : type`, without flags."""

    format = "$operand attr-dict `:` type($operand)"

    def __init__(self, operand: Value) -> None:
        super().__init__(operand=operand)

    def fold(self) -> Folded:
        return self.fold_constants()


class Classification(WithFastMath, Unary):
    operand, result = Operand(FLOAT_LIKE), Result(BOOL_LIKE, type=booleans_like("operand"))
    spreads_poison = False

    def holds(self, format: FloatFormat, bits: int) -> bool:
        raise NotImplementedError

    def evaluate(self, *scalars: float) -> int:
        format = float_type(self.operand).format
        return int(self.holds(format, format.from_float(scalars[0])))

    def fold_element(self, *elements: FloatAttr) -> Attribute:
        return IntegerAttr(self.holds(elements[0].format, elements[0].bits), I1)


class IsFinite(Classification, name="math.isfinite"):
    def holds(self, format: FloatFormat, bits: int) -> bool:
        return format.is_finite(bits)


class IsInf(Classification, name="math.isinf"):
    def holds(self, format: FloatFormat, bits: int) -> bool:
        return format.is_infinite(bits)


class IsNaN(Classification, name="math.isnan"):
    def holds(self, format: FloatFormat, bits: int) -> bool:
        return format.is_nan(bits)


class IsNormal(Classification, name="math.isnormal"):
    def holds(self, format: FloatFormat, bits: int) -> bool:
        return format.is_finite(bits) and format.decompose(bits)[0] >> format.fraction_bits > 0


class IntUnary(Unary, traits=SAME_TYPES):
    operand, result = Operand(INT_LIKE), Result(INT_LIKE)

    def compute(self, bits: int, width: int) -> int:
        raise NotImplementedError

    def evaluate(self, *scalars: int) -> int:
        type = integer_type(self.result)
        return wrap_integer(self.compute(as_unsigned(scalars[0], type.width), type.width), type)


class AbsI(IntUnary, name="math.absi"):
    def compute(self, bits: int, width: int) -> int:
        return abs(as_signed(bits, width))


class CountLeadingZeros(IntUnary, name="math.ctlz"):
    def compute(self, bits: int, width: int) -> int:
        return width - bits.bit_length()


class CountTrailingZeros(IntUnary, name="math.cttz"):
    def compute(self, bits: int, width: int) -> int:
        return (bits & -bits).bit_length() - 1 if bits else width


class CtPop(IntUnary, name="math.ctpop"):
    def compute(self, bits: int, width: int) -> int:
        return bits.bit_count()


class IPowI(IntBinary, name="math.ipowi", traits=PURE):
    def compute(self, a: int, b: int) -> int | None:
        if b >= 0:
            return pow(a, b, 1 << self.width)
        if a == 0:
            return None
        return 0 if abs(a) > 1 else a if b % 2 else 1


# The name of the C library's function on doubles. That on floats ends in `f`.
LIBM_NAMES: dict[type[Op], str] = {
    kind: {"math.absf": "fabs", "math.powf": "pow"}.get(name, name.removeprefix("math."))
    for name, kind in OPS.items()
    if issubclass(kind, Transcendental | Integral | AbsF | Cbrt | Rsqrt | Fma)
}
