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
from pyopt.ir import Op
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
    """Whether nothing shows how often it runs, so that an iteration too many does no harm."""
    carried = zip(loop.results, loop.yielded, loop.iter_args, loop.loop_inits)
    if any(result.is_used and value not in unchanged for result, value, *unchanged in carried):
        return False
    return all(map(is_pure, loop.children())) and not may_fail(loop)
