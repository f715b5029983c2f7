"""What transformations of `affine.for` and `scf.for` share: trip counts, nests and promotion."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import TypeVar

from pyopt.analysis.bounds import Formula, compare
from pyopt.analysis.interfaces import Function
from pyopt.dialects import affine, scf
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import canonicalize, concatenate, fully_compose
from pyopt.dialects.scf.trips import trip_count
from pyopt.ir import Block, Builder, Op, Value
from pyopt.ir.affine import AffineMap, ConstantExpr
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import INDEX
from pyopt.rewrite import Declined, Outcome, Rewriter

Loop = affine.For | scf.For
LoopT = TypeVar("LoopT", affine.For, scf.For)
IDENTITY = AffineMap.identity(1)


def body_of(loop: Op) -> Block:
    return loop.regions[0].entry


def perfect_nest(loop: LoopT) -> list[LoopT]:
    """The loop, and each that is alone in the one before it."""
    nest = [loop]
    while len(inside := body_of(nest[-1]).statements) == 1 and isinstance(inside[0], type(loop)):
        nest.append(inside[0])
    return nest


def set_lower(rw: Rewriter, loop: affine.For, limit: Limit) -> None:
    rw.update(loop, lower_bound_map=limit.map, lower_bound_operands=limit.operands)


def set_upper(rw: Rewriter, loop: affine.For, limit: Limit) -> None:
    rw.update(loop, upper_bound_map=limit.map, upper_bound_operands=limit.operands)


def new_loop(rw: Rewriter, lower: Limit, upper: Limit, step: int = 1) -> affine.For:
    loop = affine.For(lower, upper, step)
    loop.body.append(affine.Yield())
    return rw.insert(loop)


def move_statements(rw: Rewriter, source: Block, before: Op) -> None:
    for op in source.statements:
        rw.move(op, before=before)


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


def trips_of(loop: affine.For) -> Limit | None:
    """The loop runs as often as the least of these says, unless that is negative."""
    if loop.lower.map.num_results != 1 or loop.step <= 0:
        return None
    if loop.trip_count is not None:
        return Limit.of(loop.trip_count)
    map, operands = difference(loop.upper, loop.lower)
    return Limit(map.with_results([span.ceildiv(loop.step) for span in map.results]), operands)


def constant_trips(loop: Loop) -> int | None:
    if isinstance(loop, scf.For):
        return trip_count(*loop.bounds[0], unsigned=loop.is_unsigned)
    counts = (trips := trips_of(loop)) and trips.map.constants
    return max(0, min(counts)) if counts else None


def trips_divisible(loop: affine.For, factor: int) -> bool:
    """Whether the number of iterations is known to be a multiple of the factor."""
    trips = trips_of(loop)
    if trips is None:
        return factor == 1
    results = trips.map.results
    divisors = [x.value if isinstance(x, ConstantExpr) else x.known_divisor for x in results]
    return gcd(*divisors) % factor == 0


def spans_at_least(loop: Loop, distance: int) -> bool:
    """Whether the loop's end is known to be so far beyond its start."""
    if isinstance(loop, scf.For):
        if (trips := constant_trips(loop)) is not None and (trips or distance):
            return trips > 0
        is_plain = loop.step.type is INDEX and not loop.is_unsigned
        return is_plain and compare(loop.upper_bound, ">" if distance else ">=", loop.lower_bound)
    return all(
        compare(
            Formula(loop.upper.map.with_results([end - distance]), loop.upper.operands), ">=", start
        )
        for start in formulas(loop.lower)
        for end in loop.upper.map.results
    )


def formulas(limit: Limit) -> list[Formula]:
    return [Formula(limit.map.with_results([expr]), limit.operands) for expr in limit.map.results]


def constant_like(b: Builder, number: int, value: Value) -> Value:
    return b.constant(IntegerAttr(number, value.type))


def promote_single_iteration(loop: Loop, rw: Rewriter) -> Outcome:
    """for i = a to a + 1 { S(i) } -> S(a). An `scf.for` that never runs is erased."""
    trips = constant_trips(loop)
    if trips == 0 and isinstance(loop, scf.For):
        return rw.replace(loop, loop.loop_inits)
    if trips != 1:
        return Declined("it is not known to run exactly once")
    start = loop.lower_bound if isinstance(loop, scf.For) else _first_value(loop, rw)
    return rw.replace_with_block(loop, body_of(loop), [start, *loop.loop_inits])


def _first_value(loop: affine.For, rw: Rewriter) -> Value:
    if not loop.induction_var.is_used:
        return loop.induction_var
    if (number := loop.lower.constant) is not None:
        function = next(filter(None, map(Function.of, loop.ancestors())), None)
        return (rw.at(start=function.body.entry) if function else rw.at(before=loop)).index(number)
    if loop.lower.map is IDENTITY:
        return loop.lower.operands[0]
    return rw.at(before=loop).value(affine.Apply(*loop.lower))


def continue_after(loop: LoopT, rw: Rewriter) -> LoopT:
    """Adds a copy of the loop that takes over what it carries. The caller divides the range."""
    rest = rw.at(after=loop).clone(loop)
    first_init = len(rest.operands) - len(loop.results)
    for position, (old, new) in enumerate(zip(loop.results, rest.results), first_init):
        rw.replace_uses(old, new)
        rw.set_operand(rest, position, old)
    return rest
