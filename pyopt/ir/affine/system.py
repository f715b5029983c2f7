"""Systems of affine constraints on integers, solved by Fourier-Motzkin elimination.

Answers err on the safe side: what is proved is true, and a bound holds but may not be the tightest.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from math import gcd
from typing import NamedTuple

from .expr import AffineExpr, ConstantExpr
from .flatten import Flattener, Sum, Term, UndefinedError

_MAX_ROWS = 400  # Elimination can square the number of rows; forgetting some is safe.
_TARGET = -1  # The term that stands for the expression whose bounds are wanted.


class _Row(NamedTuple):
    """`terms + offset` is 0, or is at least 0."""

    terms: Sum
    offset: int
    is_equality: bool = False


class _ContradictionError(Exception):
    pass


class System:
    """Facts about dimensions and symbols. Products and quotients of two of them are opaque."""

    def __init__(self) -> None:
        self._flattener = Flattener()
        self._facts: list[_Row] = []

    def copy(self) -> System:
        copy = System()
        copy._flattener, copy._facts = self._flattener, self._facts.copy()
        return copy

    def assume_at_most(self, lesser: AffineExpr, greater: AffineExpr | int) -> None:
        self._facts += self._rows(-lesser + greater)

    def assume_at_least(self, greater: AffineExpr, lesser: AffineExpr | int) -> None:
        self._facts += self._rows(greater - lesser)

    def assume_equal(self, a: AffineExpr, b: AffineExpr | int) -> None:
        self._facts += self._rows(a - b, is_equality=True)

    @property
    def is_contradictory(self) -> bool:
        return self._project([], lambda term: False) is None

    def proves_at_most(self, lesser: AffineExpr, greater: AffineExpr | int) -> bool:
        return self._project(self._rows(lesser - greater - 1), lambda term: False) is None

    def proves_equal(self, a: AffineExpr, b: AffineExpr) -> bool:
        return self.proves_at_most(a, b) and self.proves_at_most(b, a)

    def upper_bounds(
        self, expr: AffineExpr, allowed: Callable[[AffineExpr], bool] = lambda expr: False
    ) -> list[AffineExpr]:
        """Expressions that `expr` never exceeds, made of `allowed` subexpressions and constants."""

        def is_kept(term: Term) -> bool:
            if isinstance(term, int):
                return term == _TARGET or allowed(self._flattener.atoms[term])
            return term is not None and allowed(term)

        goal = [_Row(row.terms | {_TARGET: -1}, row.offset, True) for row in self._rows(expr)]
        found: list[AffineExpr] = []
        for terms, offset, is_equality in self._project(goal, is_kept) or ():
            factor = terms.get(_TARGET, 0)
            if factor < 0 or (factor and is_equality):
                sign = 1 if factor < 0 else -1
                rest = {t: f * sign for t, f in (terms | {None: offset}).items() if t != _TARGET}
                bound = self._flattener.expr(rest) // abs(factor)
                if is_equality:
                    return [bound]
                found.append(bound)
        # Where two bounds do as well as each other, the constant one stays.
        for bound in sorted(found, key=lambda each: isinstance(each, ConstantExpr)):
            others = [other for other in found if other is not bound]
            if any(self.proves_at_most(other, bound) for other in others):
                found = others
        return found

    def maximum(self, expr: AffineExpr) -> int | None:
        bounds = [b.value for b in self.upper_bounds(expr) if isinstance(b, ConstantExpr)]
        return min(bounds, default=None)

    def minimum(self, expr: AffineExpr) -> int | None:
        negated = self.maximum(-expr)
        return None if negated is None else -negated

    def _rows(self, expr: AffineExpr, is_equality: bool = False) -> list[_Row]:
        """None, if the expression is undefined."""
        try:
            terms = self._flattener.flatten(expr)
        except UndefinedError:
            return []
        offset = terms.pop(None, 0)
        return [_Row(terms, offset, is_equality)]

    def _project(self, extra: list[_Row], is_kept: Callable[[Term], bool]) -> list[_Row] | None:
        """What the facts say about the kept terms alone; None if they contradict each other."""
        rows = self._facts + extra
        for atom, (dividend, divisor) in self._flattener.quotients.items():
            terms: Sum = {term: factor for term, factor in dividend.items() if term is not None}
            remainder = _Row(terms | {atom: -divisor}, dividend.get(None, 0))
            rows += remainder, _combine(remainder, -1, _Row({}, divisor - 1), 1)
        try:
            rows = _normalized(rows)
            while (term := _cheapest(rows, is_kept)) is not None:
                rows = _normalized(_eliminate(rows, term))
        except _ContradictionError:
            return None
        return rows


def _combine(a: _Row, a_factor: int, b: _Row, b_factor: int) -> _Row:
    terms = {
        term: factor
        for term in a.terms | b.terms
        if (factor := a.terms.get(term, 0) * a_factor + b.terms.get(term, 0) * b_factor)
    }
    return _Row(terms, a.offset * a_factor + b.offset * b_factor, a.is_equality and b.is_equality)


def _normalized(rows: Iterable[_Row]) -> list[_Row]:
    """Divides out common factors, which tightens inequalities, and drops the plainly weaker."""
    best: dict[object, _Row] = {}
    for row in rows:
        terms, offset, is_equality = row
        common = gcd(*terms.values())
        if not common:
            if offset < 0 or (offset and is_equality):
                raise _ContradictionError
            continue
        if is_equality and offset % common:
            raise _ContradictionError
        if common > 1:
            row = _Row({t: f // common for t, f in terms.items()}, offset // common, is_equality)
        key = frozenset(row.terms.items()), row.offset if is_equality else None
        if key not in best or row.offset < best[key].offset:
            best[key] = row
    return list(best.values())[:_MAX_ROWS]


def _cheapest(rows: list[_Row], is_kept: Callable[[Term], bool]) -> Term:
    """The term to eliminate next: best one that an equality defines, else one with few bounds."""
    defined = [
        (abs(factor), term)
        for row in rows
        if row.is_equality
        for term, factor in row.terms.items()
        if not is_kept(term)
    ]
    if defined:
        return min(defined, key=lambda pair: pair[0])[1]
    counts = Counter([(term, factor > 0) for row in rows for term, factor in row.terms.items()])
    candidates = [term for term, _ in counts if not is_kept(term)]
    return min(candidates, key=lambda term: counts[term, True] * counts[term, False], default=None)


def _eliminate(rows: list[_Row], term: Term) -> list[_Row]:
    unaffected = [row for row in rows if term not in row.terms]
    affected = [row for row in rows if term in row.terms]
    if equalities := [row for row in affected if row.is_equality]:
        pivot = min(equalities, key=lambda row: abs(row.terms[term]))
        size, sign = abs(pivot.terms[term]), 1 if pivot.terms[term] > 0 else -1
        return unaffected + [_combine(r, size, pivot, -sign * r.terms[term]) for r in affected]
    return unaffected + [
        _combine(lower, -upper.terms[term], upper, lower.terms[term])
        for lower in affected
        if lower.terms[term] > 0
        for upper in affected
        if upper.terms[term] < 0
    ]
