"""Affine expressions as arith ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from pyopt.dialects import arith
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.ir import Builder, Value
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

NSW = arith.Overflow("nsw")


def expand(b: Builder, function: AffineFunction, operands: Sequence[Value]) -> list[Value]:
    """The results of an affine map, computed by arith ops."""
    return [expand_expr(b, expr, function.num_dims, operands).value for expr in function.results]


def expand_extremum(
    b: Builder, map: AffineFunction, operands: Sequence[Value], *, is_max: bool
) -> Value:
    kind = arith.MaxSI if is_max else arith.MinSI
    return reduce(lambda x, y: b.value(kind(x, y)), expand(b, map, operands))


def expand_expr(b: Builder, expr: AffineExpr, num_dims: int, operands: Sequence[Value]) -> Term:
    match expr:
        case DimExpr(position):
            return Arithmetic(b)(operands[position])
        case SymbolExpr(position):
            return Arithmetic(b)(operands[num_dims + position])
        case ConstantExpr(value):
            return Arithmetic(b)(b.index(value))
    assert isinstance(expr, BinaryExpr)
    lhs, rhs = [expand_expr(b, side, num_dims, operands) for side in (expr.lhs, expr.rhs)]
    return _FORMULAS[type(expr)](lhs, rhs)


def _modulo(a: Term, b: Term) -> Term:
    remainder = a % b
    return (remainder < 0).select(remainder + b, remainder)


def _floor_quotient(a: Term, b: Term) -> Term:
    """a < 0 ? -1 - (-1 - a) / b : a / b"""
    zero, minus_one = a.constant(0), a.constant(-1)
    is_negative = a < zero
    quotient = is_negative.select(minus_one - a, a) / b
    return is_negative.select(minus_one - quotient, quotient)


def _ceiling_quotient(a: Term, b: Term) -> Term:
    """a <= 0 ? -(-a / b) : (a - 1) / b + 1"""
    zero, one = a.constant(0), a.constant(1)
    is_not_positive = a <= zero
    quotient = is_not_positive.select(zero - a, a - one) / b
    return is_not_positive.select(zero - quotient, quotient + one)


_FORMULAS: dict[type[BinaryExpr], Callable[[Term, Term], Term]] = {
    AddExpr: Term.__add__,
    MulExpr: lambda a, b: a.maker(arith.MulI(a.value, b.value, NSW)),
    ModExpr: _modulo,
    FloorDivExpr: _floor_quotient,
    CeilDivExpr: _ceiling_quotient,
}
