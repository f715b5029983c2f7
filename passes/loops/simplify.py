"""`-affine-simplify-structures`: maps and sets with like terms and constraints collected."""

from __future__ import annotations

from math import gcd

from pyopt.dialects import affine, func
from pyopt.ir import Attribute
from pyopt.ir.affine import AffineExpr, AffineMap, IntegerSet
from pyopt.ir.affine.flatten import Flattener, Sum, UndefinedError
from pyopt.ir.affine.system import System
from pyopt.pipeline import register_pass
from pyopt.rewrite import Canonicalizations, apply_patterns_to


@register_pass("affine-simplify-structures", anchor=func.Func, title="SimplifyAffineStructures")
def affine_simplify_structures(function: func.Func) -> None:
    """Simplify the affine maps and integer sets of all ops, and compose all but subscripts."""
    ops = function.walk_post_order()
    for op in ops:
        op.properties = {key: _simplified(value) for key, value in op.properties.items()}
        op.attributes = {key: _simplified(value) for key, value in op.attributes.items()}
    kinds = affine.Apply, affine.For, affine.If
    tidied = [op for op in ops if isinstance(op, kinds)]
    apply_patterns_to(tidied, [Canonicalizations(kinds)], strictness="existing-and-new")


def _simplified(attribute: Attribute) -> Attribute:
    if isinstance(attribute, IntegerSet):
        return simplified_set(attribute)
    return attribute.simplified() if isinstance(attribute, AffineMap) else attribute


def simplified_set(condition: IntegerSet) -> IntegerSet:
    """Equalities first, then the tightest inequality of each slope. An empty set is `1 == 0`."""
    if not all(expr.is_pure_affine for expr in condition.results):
        return condition
    inputs = condition.num_dims, condition.num_symbols
    system, flattener = System(), Flattener()
    try:
        rows = list(zip(map(flattener.flatten, condition.results), condition.is_equality))
    except UndefinedError:
        return condition
    for expr, is_equality in zip(condition.results, condition.is_equality):
        (system.assume_equal if is_equality else system.assume_at_least)(expr, 0)
    equalities: list[AffineExpr] = []
    slopes: dict[frozenset[object], Sum] = {}
    for terms, is_equality in rows + [(row, False) for row in _define_quotients(flattener)]:
        offset = terms.pop(None, 0)
        common = gcd(*terms.values()) or abs(offset) or 1
        terms = {term: factor // common for term, factor in terms.items()}
        slope, terms[None] = frozenset(terms.items()), offset // common
        if is_equality:
            equalities.append(flattener.expr(terms))
        elif slope and (slope not in slopes or terms[None] < slopes[slope][None]):
            slopes.pop(slope, None)
            slopes[slope] = terms
    if system.is_contradictory:
        return IntegerSet(*inputs, [1], [True])
    if not equalities and not slopes:
        return IntegerSet(*inputs, [0], [True])
    exprs = [*equalities, *map(flattener.expr, slopes.values())]
    return IntegerSet(*inputs, exprs, [True] * len(equalities) + [False] * len(slopes))


def _define_quotients(flattener: Flattener) -> list[Sum]:
    """Makes each round down, and gives its remainder's bounds, which mlir-opt spells out."""
    rows: list[Sum] = []
    for atom, (dividend, divisor) in flattener.quotients.items():
        flattener.atoms[atom] = flattener.expr(dividend) // divisor
        remainder = {**dividend, atom: -divisor}
        rest = {term: -factor for term, factor in remainder.items()}
        rows += [{**rest, None: rest.get(None, 0) + divisor - 1}, remainder]
    return rows
