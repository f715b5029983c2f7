"""Simplifying maps by the constant ranges and steps of the `affine.for` loops around them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import gcd
from typing import NamedTuple

from ...ir import Value
from ...ir.affine import (
    AddExpr,
    AffineExpr,
    AffineMap,
    BinaryExpr,
    ConstantExpr,
    DimExpr,
    DivisionExpr,
    FloorDivExpr,
    ModExpr,
    constant,
)
from .scope import is_induction_var


class Interval(NamedTuple):
    """Inclusive; None is unbounded."""

    low: int | None = None
    high: int | None = None


class _Range(NamedTuple):
    """What is known of an operand."""

    interval: Interval = Interval()
    end: int | None = None
    divisor: int = 1


def _range_of(value: Value) -> _Range:
    from .loops import For  # Its folder uses this module.

    loop = value.block.parent_op if is_induction_var(value) else None
    if not isinstance(loop, For) or loop.step <= 0:
        return _Range()
    start, end = loop.lower.constant, loop.upper.constant
    last = None if end is None else end - 1
    if start is not None and last is not None:
        last += -((last - start) % loop.step) if start <= last else (start - last) % loop.step
    divisor = gcd(loop.step, *[expr.known_divisor for expr in loop.lower_bound_map.results])
    return _Range(Interval(start, last), end, divisor)


class _Ranges:
    def __init__(self, map: AffineMap, operands: Sequence[Value]) -> None:
        self._ranges = dict(zip(map.inputs, [_range_of(value) for value in operands]))

    def interval(self, expr: AffineExpr) -> Interval:
        match expr:
            case DivisionExpr(lhs, ConstantExpr(divisor)) if divisor > 0:
                ends = self.interval(lhs)
                return Interval(*[None if x is None else expr.compute(x, divisor) for x in ends])
            case ModExpr(lhs, ConstantExpr(modulus)) if modulus > 0:
                low, high = self.interval(lhs)
                if low is None or high is None or low // modulus != high // modulus:
                    return Interval(0, modulus - 1)
                return Interval(low % modulus, high % modulus)
        form = expr.linear_form()
        if form is None:
            return Interval()
        low = high = form[1]
        for variable, factor in form[0].items():
            least, most = self._ranges[variable].interval[:: 1 if factor > 0 else -1]
            low = None if low is None or least is None else low + factor * least
            high = None if high is None or most is None else high + factor * most
        return Interval(low, high)

    def divisor(self, expr: AffineExpr) -> int:
        return self._ranges[expr].divisor if isinstance(expr, DimExpr) else expr.known_divisor

    def is_below(self, expr: AffineExpr, limit: int) -> bool:
        """Whether it is a constant or an induction variable in [0, limit)."""
        if isinstance(expr, DimExpr):
            (start, _), end, _ = self._ranges[expr]
            return start is not None and start >= 0 and end is not None and end <= limit
        return isinstance(expr, ConstantExpr) and 0 <= expr.value < limit

    def simplify(self, expr: AffineExpr) -> AffineExpr:
        if not isinstance(expr, BinaryExpr):
            return expr
        expr = expr.of(self.simplify(expr.lhs), self.simplify(expr.rhs))
        match expr:
            case DivisionExpr(lhs, ConstantExpr(number)) | ModExpr(lhs, ConstantExpr(number)):
                if number > 0:
                    return self._divide(expr, lhs, number) or expr
        return expr

    def _divide(self, expr: BinaryExpr, lhs: AffineExpr, number: int) -> AffineExpr | None:
        is_floor, is_mod = isinstance(expr, FloorDivExpr), isinstance(expr, ModExpr)
        low, high = self.interval(lhs)
        if low is not None and high is not None:
            if is_mod and 0 <= low < number and high < number:
                return lhs
            if not is_mod and expr.compute(low, number) == expr.compute(high, number):
                return constant(expr.compute(low, number))
        if isinstance(lhs, AddExpr):
            for multiple, rest in (lhs.lhs, lhs.rhs), (lhs.rhs, lhs.lhs):
                divisor = self.divisor(multiple)
                if self.is_below(rest, divisor):
                    if is_floor and number % divisor == 0:
                        return multiple // number
                    return rest % number if is_mod and divisor % number == 0 else None
        if (is_floor and self.is_below(lhs, number)) or (
            is_mod and self.divisor(lhs) % number == 0
        ):
            return constant(0)
        return None


def simplify_divisions(map: AffineMap, operands: Sequence[Value]) -> AffineMap:
    """For %i in [0, 4): (%j * 4 + %i) floordiv 4 -> %j, %i mod 8 -> %i, and the like."""
    if not operands or not _divides(map):
        return map
    ranges = _Ranges(map, operands)
    return map.with_results([ranges.simplify(expr) for expr in map.results])


@cache
def _divides(map: AffineMap) -> bool:
    return any(isinstance(x, DivisionExpr | ModExpr) for expr in map.results for x in expr.walk())


def without_dominated_results(
    map: AffineMap, operands: Sequence[Value], *, is_max: bool
) -> AffineMap:
    """Drops the results that can never be the greatest, or the least."""
    if not operands:
        return map
    ranges = _Ranges(map, operands)
    intervals = [ranges.interval(expr) for expr in map.results]

    def beats(i: int, j: int) -> bool:
        greater, lesser = (intervals[i], intervals[j]) if is_max else (intervals[j], intervals[i])
        return _is_above(greater, lesser) and (i < j or not _is_above(lesser, greater))

    kept = [
        expr if low is None or low != high else low
        for j, (expr, (low, high)) in enumerate(zip(map.results, intervals))
        if not any(beats(i, j) for i in range(len(intervals)) if i != j)
    ]
    return map.with_results(kept) if kept else map


def _is_above(a: Interval, b: Interval) -> bool:
    return a.low is not None and b.high is not None and a.low >= b.high
