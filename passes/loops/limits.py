"""Arithmetic on the bounds of affine loops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import Formula
from pyopt.dialects import affine
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import canonicalize, concatenate, fully_compose
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap
from pyopt.rewrite import Rewriter

IDENTITY = AffineMap.identity(1)


def set_lower(rw: Rewriter, loop: affine.For, limit: Limit) -> None:
    rw.update(loop, lower_bound_map=limit.map, lower_bound_operands=limit.operands)


def set_upper(rw: Rewriter, loop: affine.For, limit: Limit) -> None:
    rw.update(loop, upper_bound_map=limit.map, upper_bound_operands=limit.operands)


def tidied(map: AffineMap, operands: Sequence[Value]) -> Limit:
    """Composed with the `affine.apply` ops that feed it, simplified, and in canonical form."""
    map, operands = fully_compose(map, operands)
    return Limit(*canonicalize(map.simplified(), operands))


def difference(a: Limit, b: Limit) -> Limit:
    """Result by result; a single result of `b` is taken from each of `a`."""
    map, operands = concatenate([a, b])
    left, right = map.results[: a.map.num_results], map.results[a.map.num_results :]
    exprs = [x - y for x, y in zip(left, right * len(left))]
    map, operands = canonicalize(*fully_compose(map.with_results(exprs), operands))
    return Limit(map.simplified(), operands)


def formulas(limit: Limit) -> list[Formula]:
    return [Formula(limit.map.with_results([expr]), limit.operands) for expr in limit.map.results]
