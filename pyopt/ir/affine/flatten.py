"""Simplifying an affine expression by writing it as a sum of multiples of atoms.

An atom is a dimension, a symbol, or a quotient, remainder or product that is not linear in them.
"""

from __future__ import annotations

from functools import cache
from itertools import count
from math import gcd

from .expr import (
    AddExpr,
    AffineExpr,
    BinaryExpr,
    CeilDivExpr,
    ConstantExpr,
    DimExpr,
    DivisionExpr,
    ModExpr,
    MulExpr,
    SymbolExpr,
    constant,
    split_factor,
    wrapped,
)

# A term is a dimension or a symbol, a flattener's atom by its number, or None for the constant.
Term = DimExpr | SymbolExpr | int | None
Sum = dict[Term, int]  # Without zero coefficients.


class UndefinedError(Exception):
    """The expression divides by a constant that is not positive."""


class Flattener:
    def __init__(self) -> None:
        self.atoms: list[AffineExpr] = []  # In order of discovery, which is the order of output.
        self.quotients: dict[int, tuple[Sum, int]] = {}  # The atoms that are `sum floordiv number`.

    def flatten(self, expr: AffineExpr) -> Sum:
        if isinstance(expr, ConstantExpr):
            return {None: expr.value} if expr.value else {}
        if isinstance(expr, DimExpr | SymbolExpr):
            return {expr: 1}
        assert isinstance(expr, BinaryExpr)
        left = self.flatten(expr.lhs)
        if isinstance(expr, AddExpr):
            return _add_into(left, self.flatten(expr.rhs))
        if not isinstance(expr.rhs, ConstantExpr):
            right = self.flatten(expr.rhs)
            return {self._atom(expr.of(self.expr(left), self.expr(right))): 1}
        number = expr.rhs.value
        if isinstance(expr, MulExpr):
            return _add_into({}, {term: factor * number for term, factor in left.items()})
        if number <= 0:
            raise UndefinedError
        common = gcd(number, *left.values())
        dividend, divisor = {t: factor // common for t, factor in left.items()}, number // common
        if divisor == 1:
            return {} if isinstance(expr, ModExpr) else dividend
        if isinstance(expr, CeilDivExpr):
            atom = self._atom(self.expr(dividend).ceildiv(divisor))
            _add_into(dividend, {None: divisor - 1})
        else:
            atom = self._atom(self.expr(dividend) // divisor)
        self.quotients[atom] = dividend, divisor
        return _add_into(left, {atom: -number}) if isinstance(expr, ModExpr) else {atom: 1}

    def _atom(self, expr: AffineExpr) -> int:
        if expr not in self.atoms:
            self.atoms.append(expr)
        return self.atoms.index(expr)

    def expr(self, flat: Sum) -> AffineExpr:
        """Dimensions first, then symbols, other atoms and the constant."""
        return self._total(flat, sorted(flat, key=_plain_order))

    def semi_affine_expr(self, flat: Sum, num_inputs: int) -> AffineExpr:
        """Terms about the same position together: `d0 + d0 * s0 + s0 + d1 + ...`."""
        earlier, later = count(-1, -1), count(num_inputs)
        terms = sorted(flat, key=_plain_order)
        ranks: dict[Term, tuple[int, int]] = {}
        for term in terms:
            if isinstance(term, SymbolExpr):
                ranks[term] = term.position, next(later)
            elif isinstance(term, int):
                match self.atoms[term]:
                    case BinaryExpr(DimExpr(i), ConstantExpr()):
                        ranks[term] = i, next(earlier)
                    case BinaryExpr(DimExpr(i), DimExpr(j) | SymbolExpr(j)):
                        ranks[term] = i, j
                    case BinaryExpr(SymbolExpr(i), DimExpr() | SymbolExpr() | ConstantExpr()):
                        ranks[term] = i, next(later)
        ranks |= {t: (t.position, next(earlier)) for t in terms if isinstance(t, DimExpr)}
        others = [term for term in terms if term not in ranks]
        return self._total(flat, sorted(ranks, key=ranks.__getitem__) + others)

    def _total(self, flat: Sum, order: list[Term]) -> AffineExpr:
        total = constant(0)
        for term in order:
            if term is None:
                total += flat[term]
            else:
                total += (self.atoms[term] if isinstance(term, int) else term) * flat[term]
        return total


def _plain_order(term: Term) -> tuple[int, int]:
    if term is None:
        return 3, 0
    return (2, term) if isinstance(term, int) else (isinstance(term, SymbolExpr), term.position)


def _add_into(total: Sum, addend: Sum) -> Sum:
    for term, factor in addend.items():
        if combined := wrapped(total.get(term, 0) + factor):
            total[term] = combined
        else:
            total.pop(term, None)
    return total


@cache
def simplify(expr: AffineExpr, num_inputs: int) -> AffineExpr:
    if not expr.is_pure_affine:
        expr = _cancel_symbols(expr)
    flattener = Flattener()
    try:
        flat = flattener.flatten(expr)
    except UndefinedError:
        return expr
    plain = flattener.expr(flat)
    if expr.is_pure_affine or plain is expr:
        return plain
    return flattener.semi_affine_expr(flat, num_inputs)


def linear_form(expr: AffineExpr) -> tuple[dict[AffineExpr, int], int] | None:
    try:
        flat = Flattener().flatten(expr)
    except UndefinedError:
        return None
    if any(isinstance(term, int) for term in flat):
        return None
    return {t: factor for t, factor in flat.items() if isinstance(t, AffineExpr)}, flat.get(None, 0)


def _cancel_symbols(expr: AffineExpr) -> AffineExpr:
    """(x * s) floordiv s -> x, (x * s) mod s -> 0, and the like."""
    if not isinstance(expr, BinaryExpr):
        return expr
    lhs, rhs = _cancel_symbols(expr.lhs), _cancel_symbols(expr.rhs)
    if isinstance(expr, ModExpr) and _is_rounded_down(lhs, rhs):
        return constant(0)
    if isinstance(expr, ModExpr | DivisionExpr) and isinstance(rhs, SymbolExpr):
        rounding = type(expr) if isinstance(expr, DivisionExpr) else None
        if _quotient(expr.lhs, rhs, rounding):
            if rounding is None:
                return constant(0)
            if quotient := _quotient(lhs, rhs, rounding):
                return quotient
    return expr.of(lhs, rhs)


def _is_rounded_down(expr: AffineExpr, modulus: AffineExpr) -> bool:
    """Whether it is `x - x mod modulus`, as the bound of a peeled loop is."""
    summands = expr.summands()
    for position, summand in enumerate(summands):
        term, factor = split_factor(summand)
        if factor == -1 and isinstance(term, ModExpr) and term.rhs is modulus:
            rest = sum(summands[:position] + summands[position + 1 :], constant(0))
            if (rest - term.lhs).simplified() is constant(0):
                return True
    return False


def _quotient(
    expr: AffineExpr, divisor: SymbolExpr, rounding: type[DivisionExpr] | None = None
) -> AffineExpr | None:
    """`expr / divisor` if the symbol cancels: exactly, or else with the given rounding."""
    match expr:
        case ConstantExpr(0):
            return expr
        case SymbolExpr() if expr is divisor:
            return constant(1)
        case AddExpr(a, b):
            # Rounding both parts would lose what their fractions add up to.
            left = _quotient(a, divisor, rounding)
            is_exact = left and (rounding is None or _quotient(a, divisor))
            right = _quotient(b, divisor, rounding if is_exact else None)
            return left + right if left and right else None
        case MulExpr(a, b):
            if left := _quotient(a, divisor):
                return left * b
            return a * right if (right := _quotient(b, divisor)) else None
        case ModExpr(a, b):
            left, right = _quotient(a, divisor), _quotient(b, divisor)
            return left % right if left and right else None
        case DivisionExpr(a, b) if type(expr) is rounding:
            return expr.of(left, b) if (left := _quotient(a, divisor, rounding)) else None
    return None
