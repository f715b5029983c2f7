"""How often an `affine.for` or an `scf.for` runs."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

from pyopt.analysis.bounds import Formula, Quantity, compare
from pyopt.analysis.speculation import may_fail
from pyopt.dialects import affine, scf
from pyopt.dialects.affine import Limit
from pyopt.dialects.elementwise import integer_type
from pyopt.dialects.scf.trips import trip_count
from pyopt.ir import Op, constant_int
from pyopt.ir.affine import ConstantExpr, dim
from pyopt.ir.effects import is_pure
from pyopt.ir.types import INDEX

from .limits import difference, formulas

Loop = affine.For | scf.For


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
    trips = trips_of(loop)
    counts = trips.map.constants if trips else None
    return max(0, min(counts)) if counts else None


def trips_divisible(loop: affine.For, factor: int) -> bool:
    """Whether the number of iterations is known to be a multiple of the factor."""
    trips = trips_of(loop)
    if trips is None:
        return factor == 1
    results = trips.map.results
    divisors = [x.value if isinstance(x, ConstantExpr) else x.known_divisor for x in results]
    return gcd(*divisors) % factor == 0


def step_fits(loop: scf.For, step: int) -> bool:
    """A step is positive as a signed number, however the bounds are compared."""
    return step < 1 << integer_type(loop.step).width - 1


def always_runs(loop: Loop) -> bool:
    return bool(constant_trips(loop)) or spans_at_least(loop, 1, at=loop)


def is_forward(loop: Loop, *, at: Op | None = None) -> bool:
    """Whether it is known not to end before it starts, where it stands or else `at` that op."""
    return bool(constant_trips(loop)) or spans_at_least(loop, 0, at=at or loop)


def spans_at_least(loop: Loop, distance: int, *, at: Op) -> bool:
    """Whether its end is known to be so far beyond its start whenever `at` runs."""
    starts: Sequence[Quantity]
    ends: Sequence[Quantity]
    if isinstance(loop, affine.For):
        starts, ends = formulas(loop.lower), formulas(loop.upper)
    elif loop.step.type is INDEX and not loop.is_unsigned:
        starts, ends = [loop.lower_bound], [loop.upper_bound]
    else:
        return False
    return all(
        compare(Formula(dim(0) + distance, [start]), "<=", end, at=at)
        for start in starts
        for end in ends
    )


def is_idle(loop: Loop) -> bool:
    """Whether, if it should not run at all, it does no harm by running."""
    skipped = [op for op in loop.children() if isinstance(op, Loop) and _shares_range(op, loop)]
    inits = {result: init for op in skipped for result, init in zip(op.results, op.loop_inits)}
    yielded = [inits.get(value, value) for value in loop.yielded]
    carried = zip(loop.results, yielded, loop.iter_args, loop.loop_inits)
    if any(result.is_used and value not in unchanged for result, value, *unchanged in carried):
        return False
    return all(is_pure(op) and not may_fail(op) for op in loop.children() if op not in skipped)


def _shares_range(inner: Loop, outer: Loop) -> bool:
    """Whether it is sure to be skipped, without failing, wherever the outer one would be."""
    if isinstance(inner, affine.For) and isinstance(outer, affine.For):
        return (inner.lower, inner.upper) == (outer.lower, outer.upper)
    if isinstance(inner, scf.For) and isinstance(outer, scf.For):
        ranges = {(x.lower_bound, x.upper_bound, x.is_unsigned) for x in (inner, outer)}
        has_valid_step = inner.step is outer.step or (constant_int(inner.step) or 0) > 0
        return len(ranges) == 1 and has_valid_step
    return False
