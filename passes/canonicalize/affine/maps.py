"""Patterns on the ops that apply a map: apply, min, max and the memory accesses."""

from __future__ import annotations

from functools import cache

from pyopt.context import syntax_up_to
from pyopt.dialects.affine import Apply, MemoryAccess, MinMax
from pyopt.dialects.affine.apply import operand_of
from pyopt.dialects.affine.compose import canonicalize, compose, concatenate
from pyopt.dialects.affine.ranges import simplify_divisions
from pyopt.ir.affine import AffineExpr, AffineMap
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(MinMax, name="CanonicalizeSingleResultAffineMinMaxOp")
def extremum_of_one(op: MinMax, rw: Rewriter) -> Outcome:
    """min(a) -> a"""
    if op.map.num_results != 1:
        return Declined("the map has several results")
    return rw.replace(op, Apply(op.map, op.operands))


@canonicalization(MinMax, name="DeduplicateAffineMinMaxExpressions")
def drop_repeated_results(op: MinMax, rw: Rewriter) -> Outcome:
    """min(a, b, a) -> min(a, b)"""
    map = op.map.with_results(dict.fromkeys(op.map.results))
    if map is op.map:
        return Declined("the results all differ")
    return rw.replace(op, op.with_map(map, op.operands))


@canonicalization(MinMax, name="MergeAffineMinMaxOp")
def merge_nested_extrema(op: MinMax, rw: Rewriter) -> Outcome:
    """min(min(a, b), c) -> min(c, a, b)"""
    own: list[AffineExpr] = []
    nested: list[MinMax] = []
    for expr in op.map.results:
        operand = operand_of(expr, op.map.num_dims, op.operands)
        if operand is not None and isinstance(operand.owner, type(op)):
            nested.append(operand.owner)
        else:
            own.append(expr)
    if not nested:
        return Declined("no result is itself such an op")
    parts = [(op.map.with_results(own), op.operands), *[(n.map, n.operands) for n in nested]]
    return rw.replace(op, op.with_map(*concatenate(parts)))


@canonicalization(Apply, MinMax, MemoryAccess, name="SimplifyAffineOp")
def compose_map(op: Apply | MinMax | MemoryAccess, rw: Rewriter) -> Outcome:
    """f(apply g(x)) -> (f . g)(x), simplified and without needless operands"""
    map, operands = compose(op.map, op.map_operands)
    if map is not op.map:
        map, operands = canonicalize(map, operands)  # Simplifying may have freed an operand.
    map = simplify_divisions(map, operands)
    if map is op.map and tuple(operands) == op.map_operands:
        return Declined("the map is in canonical form")
    return rw.replace(op, op.with_map(map, operands))


@canonicalization(MinMax, name="CanonicalizeAffineMinMaxOpExprAndTermOrder")
def sort_results(op: MinMax, rw: Rewriter) -> Outcome:
    """min(d0, 4, -d0 + s0) -> min(-d0 + s0, 4, d0): linear results go by their coefficients"""
    if syntax_up_to("14"):
        return Declined("releases up to 14 keep the results as they are written")
    map = _sorted(op.map)
    if map is op.map:
        return Declined("the results are in order, or are not linear")
    return rw.replace(op, op.with_map(map, op.operands))


@cache
def _sorted(map: AffineMap) -> AffineMap:
    keys = {}
    for expr in map.results:
        if (form := expr.linear_form()) is None:
            return map
        coefficients, offset = form
        keys[expr] = [coefficients.get(variable, 0) for variable in map.inputs], offset
    return map.with_results(sorted(map.results, key=keys.__getitem__))
