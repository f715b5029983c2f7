"""Building integer arithmetic from Python's operators."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from pyopt.dialects import arith
from pyopt.ir import Builder, Op, Value
from pyopt.ir.affine import (
    AddExpr,
    AffineExpr,
    AffineFunction,
    BinaryExpr,
    CeilDivExpr,
    ConstantExpr,
    DimExpr,
    FloorDivExpr,
    ModExpr,
    MulExpr,
    SymbolExpr,
)
from pyopt.ir.attributes import IntegerAttr

NSW = arith.Overflow("nsw")


class Integer:
    """A value whose operators insert arith ops. They are signed, and `/` rounds towards zero.

    An `int` operand becomes a new constant of the same type.
    """

    def __init__(self, b: Builder, value: Value) -> None:
        self.b = b
        self.value = value

    def constant(self, number: int) -> Integer:
        return Integer(self.b, self.b.constant(IntegerAttr(number, self.value.type)))

    def apply(self, kind: Callable[..., Op], other: Operand, *flags: object) -> Integer:
        other = self.constant(other) if isinstance(other, int) else other
        operand = other.value if isinstance(other, Integer) else other
        return Integer(self.b, self.b.value(kind(self.value, operand, *flags)))

    def __add__(self, other: Operand) -> Integer:
        return self.apply(arith.AddI, other)

    def __sub__(self, other: Operand) -> Integer:
        return self.apply(arith.SubI, other)

    def __mul__(self, other: Operand) -> Integer:
        return self.apply(arith.MulI, other)

    def __truediv__(self, other: Operand) -> Integer:
        return self.apply(arith.DivSI, other)

    def __mod__(self, other: Operand) -> Integer:
        return self.apply(arith.RemSI, other)

    def __and__(self, other: Operand) -> Integer:
        return self.apply(arith.AndI, other)

    def compare(self, predicate: str, other: Operand) -> Integer:
        return self.apply(lambda lhs, rhs: arith.CmpI(predicate, lhs, rhs), other)

    def select(self, if_true: Integer, if_false: Integer) -> Integer:
        chosen = arith.Select(self.value, if_true.value, if_false.value)
        return Integer(self.b, self.b.value(chosen))


Operand = Integer | Value | int


def expand(b: Builder, function: AffineFunction, operands: Sequence[Value]) -> list[Value]:
    """The results of an affine map, computed by arith ops."""
    return [expand_expr(b, expr, function.num_dims, operands).value for expr in function.results]


def expand_extremum(
    b: Builder, map: AffineFunction, operands: Sequence[Value], *, is_max: bool
) -> Value:
    kind = arith.MaxSI if is_max else arith.MinSI
    return reduce(lambda x, y: b.value(kind(x, y)), expand(b, map, operands))


def expand_expr(b: Builder, expr: AffineExpr, num_dims: int, operands: Sequence[Value]) -> Integer:
    match expr:
        case DimExpr(position):
            return Integer(b, operands[position])
        case SymbolExpr(position):
            return Integer(b, operands[num_dims + position])
        case ConstantExpr(value):
            return Integer(b, b.index(value))
    assert isinstance(expr, BinaryExpr)
    lhs, rhs = [expand_expr(b, side, num_dims, operands) for side in (expr.lhs, expr.rhs)]
    return _FORMULAS[type(expr)](lhs, rhs)


def _modulo(a: Integer, b: Integer) -> Integer:
    remainder = a % b
    return remainder.compare("slt", 0).select(remainder + b, remainder)


def _floor_quotient(a: Integer, b: Integer) -> Integer:
    """a < 0 ? -1 - (-1 - a) / b : a / b"""
    zero, minus_one = a.constant(0), a.constant(-1)
    is_negative = a.compare("slt", zero)
    quotient = is_negative.select(minus_one - a, a) / b
    return is_negative.select(minus_one - quotient, quotient)


def _ceiling_quotient(a: Integer, b: Integer) -> Integer:
    """a <= 0 ? -(-a / b) : (a - 1) / b + 1"""
    zero, one = a.constant(0), a.constant(1)
    is_not_positive = a.compare("sle", zero)
    quotient = is_not_positive.select(zero - a, a - one) / b
    return is_not_positive.select(zero - quotient, quotient + one)


_FORMULAS: dict[type[BinaryExpr], Callable[[Integer, Integer], Integer]] = {
    AddExpr: Integer.__add__,
    MulExpr: lambda a, b: a.apply(arith.MulI, b, NSW),
    ModExpr: _modulo,
    FloorDivExpr: _floor_quotient,
    CeilDivExpr: _ceiling_quotient,
}
