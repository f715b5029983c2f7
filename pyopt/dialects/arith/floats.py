"""Floating-point arithmetic."""

from __future__ import annotations

from math import copysign, inf, nan
from typing import Any, ClassVar

from ...ir import Attribute, Folded, Value
from ...ir.attributes import FloatAttr
from ...ir.constraints import FLOAT_LIKE
from ...ir.fields import Operand, Result
from ...ir.floats import DOUBLE
from ...ir.folding import constant_scalar
from ...ir.traits import COMMUTATIVE, ELEMENTWISE, PURE, SAME_TYPES
from ..elementwise import choose, float_type, rounded
from .flags import FASTMATH, STRICT, FastMath, WithFastMath


def constant_float(value: Value) -> FloatAttr | None:
    """A float constant, or the element of a splat of one."""
    constant = constant_scalar(value)
    return constant if isinstance(constant, FloatAttr) else None


def is_exactly(constant: FloatAttr, number: float) -> bool:
    """Tells the zeros apart, and takes any NaN for any other."""
    if number != number:
        return constant.format.is_nan(constant.bits)
    nearest = constant.format.convert(DOUBLE.from_float(number), DOUBLE)
    return nearest == (constant.bits, False)


def divide(a: float, b: float) -> float:
    """IEEE division, which raises nothing."""
    try:
        return a / b
    except ZeroDivisionError:
        return nan if a == 0 or a != a else (inf if a > 0 else -inf) * copysign(1.0, b)


class FloatOp(WithFastMath, traits=PURE | ELEMENTWISE | SAME_TYPES):
    """A function of floats of one type."""

    def compute(self, *operands: Any) -> float:
        """The result in double precision."""
        raise NotImplementedError

    def evaluate(self, *scalars: float) -> float:
        return rounded(self.compute(*scalars), float_type(self.results[0]))


class FloatUnary(FloatOp):
    operand, result = Operand(FLOAT_LIKE), Result(FLOAT_LIKE)
    format = f"$operand {FASTMATH} attr-dict `:` type($result)"

    def __init__(self, operand: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((operand,), (operand.type,), {"fastmath": fastmath})


class FloatBinary(FloatOp):
    lhs, rhs, result = Operand(FLOAT_LIKE), Operand(FLOAT_LIKE), Result(FLOAT_LIKE)
    format = f"$lhs `,` $rhs {FASTMATH} attr-dict `:` type($result)"

    def __init__(self, lhs: Value, rhs: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((lhs, rhs), (lhs.type,), {"fastmath": fastmath})


class NegF(FloatUnary, name="arith.negf"):
    def compute(self, *operands: float) -> float:
        return -operands[0]

    def fold_element(self, *elements: FloatAttr) -> Attribute:
        (a,) = elements
        return FloatAttr.from_bits(a.format.negated(a.bits), a.type)

    def fold(self) -> Folded:
        inner = self.operand.owner
        return inner.operand if isinstance(inner, NegF) else self.fold_constants()


class Arithmetic(FloatBinary):
    """A correctly rounded operation, whose `compute` is exact when given fractions."""

    identity: ClassVar[float | None] = None  # As the rhs, leaves the lhs unchanged.

    def fold(self) -> Folded:
        lhs, rhs = self.operands
        if rhs.owner.constant is None:
            return None if lhs.owner.constant is None else self.fold_constants()
        constant = constant_float(rhs)
        if constant and self.identity is not None and is_exactly(constant, self.identity):
            return lhs
        return self.fold_constants()

    def fold_element(self, *elements: FloatAttr) -> Attribute | None:
        a, b = elements
        format = a.format
        if format.precision > DOUBLE.precision:
            return self._fold_wide(a, b)
        # A double has over twice the digits of any narrower format, so rounding twice is harmless.
        return float_result(self.compute(a.value, b.value), a, b)

    def _fold_wide(self, a: FloatAttr, b: FloatAttr) -> Attribute:
        from fractions import Fraction

        format = a.format
        ordinary = [x for x in (a, b) if format.is_finite(x.bits) and not format.is_zero(x.bits)]
        if len(ordinary) == 2 and (
            exact := self.compute(*[Fraction(*format.to_ratio(x.bits)) for x in ordinary])
        ):
            return FloatAttr.from_bits(format.from_ratio(*exact.as_integer_ratio()).bits, a.type)
        # Otherwise magnitudes play no part, so 1 can stand in for each.
        result = self.compute(*[copysign(1, x.value) if x in ordinary else x.value for x in (a, b)])
        if abs(result) == 1:
            return with_sign(ordinary[0], result < 0)
        return float_result(result, a, b)


def with_sign(number: FloatAttr, negative: bool) -> FloatAttr:
    if number.format.is_negative(number.bits) == negative:
        return number
    return FloatAttr.from_bits(number.format.negated(number.bits), number.type)


def float_result(value: float, *operands: FloatAttr) -> FloatAttr:
    """A NaN is the first NaN operand, made quiet, or else the default one."""
    type = operands[0].type
    if value == value:
        return FloatAttr(value, type)
    format = type.format
    source = next((a.bits for a in operands if format.is_nan(a.bits)), format.nan())
    return FloatAttr.from_bits(format.convert(source, format).bits, type)


class AddF(Arithmetic, name="arith.addf", traits=COMMUTATIVE):
    identity = -0.0

    def compute(self, *operands: float) -> float:
        a, b = operands
        return a + b


class SubF(Arithmetic, name="arith.subf"):
    identity = 0.0

    def compute(self, *operands: float) -> float:
        a, b = operands
        return a - b


class MulF(Arithmetic, name="arith.mulf", traits=COMMUTATIVE):
    identity = 1.0

    def compute(self, *operands: float) -> float:
        a, b = operands
        return a * b

    def fold(self) -> Folded:
        if self.fastmath is not STRICT and self.allows("nnan", "nsz"):
            factor = constant_float(self.rhs)
            if factor and factor.format.is_zero(factor.bits):
                return self.rhs
        return super().fold()


class DivF(Arithmetic, name="arith.divf"):
    identity = 1.0

    def compute(self, *operands: float) -> float:
        return divide(*operands)


class RemF(Arithmetic, name="arith.remf"):
    def compute(self, *operands: float) -> float:
        a, b = operands
        if b == 0 or b != b or abs(a) == inf:
            return nan
        return a if a == 0 else abs(a) % abs(b) * (-1 if a < 0 else 1)


class FloatExtremum(Arithmetic, traits=COMMUTATIVE):
    """-0.0 is less than 0.0. A NaN is the result, unless it is the `identity`."""

    largest: ClassVar[bool]

    def compute(self, *operands: float) -> float:
        a, b = operands
        is_less = (a < b) | ((a == b) & (divide(1, a) < 0))
        takes_b = (a == a) & (b == b) & (is_less == self.largest)
        return choose(takes_b | ((a != a) if self.identity is nan else (b != b)), b, a)

    def fold(self) -> Folded:
        return self.rhs if self.lhs is self.rhs else super().fold()


class MaximumF(FloatExtremum, name="arith.maximumf"):
    largest, identity = True, -inf


class MinimumF(FloatExtremum, name="arith.minimumf"):
    largest, identity = False, inf


class MaxNumF(FloatExtremum, name="arith.maxnumf"):
    largest, identity = True, nan


class MinNumF(FloatExtremum, name="arith.minnumf"):
    largest, identity = False, nan
