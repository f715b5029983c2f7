"""Divisions that round up or down, as formulas for any dialect's arithmetic."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects import arith
from pyopt.dialects.arith.terms import Term
from pyopt.ir import Op


def unsigned_ceiling(a: Term, b: Term) -> Term:
    """0 if a == 0 else (a - 1) / b + 1"""
    zero = a.constant(0)
    is_zero = a.eq(zero)
    one = a.constant(1)
    return is_zero.select(zero, (a - one).unsigned / b + one)


def signed_ceiling(a: Term, b: Term) -> Term:
    """a / b, plus 1 if that is inexact and the signs agree"""
    zero, one = a.constant(0), a.constant(1)
    quotient = a / b
    falls_short = a.ne(quotient * b) & (a < zero).eq(b < zero)
    return falls_short.select(quotient + one, quotient)


def signed_floor(a: Term, b: Term) -> Term:
    """a / b, minus 1 if that is inexact and the signs differ"""
    quotient = a / b
    is_inexact = a.ne(quotient * b)
    zero = a.constant(0)
    overshoots = is_inexact & (a < zero).ne(b < zero)
    return overshoots.select(quotient + -1, quotient)


ROUNDED_DIVISIONS: dict[type[Op], Callable[[Term, Term], Term]] = {
    arith.CeilDivUI: unsigned_ceiling,
    arith.CeilDivSI: signed_ceiling,
    arith.FloorDivSI: signed_floor,
}
