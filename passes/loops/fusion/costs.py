"""Whether fusing pays: it should shrink the buffer between two nests, and repeat little work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from pyopt.analysis.dependences import Access, Dependences, Execution
from pyopt.analysis.footprints import (
    Parameters,
    affine_accesses,
    box_in,
    bytes_in,
    footprint,
    has_footprint,
    plain_variables,
)
from pyopt.dialects import affine
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Op
from pyopt.rewrite import Declined

from ..trips import constant_trips
from .legality import orders
from .slices import Slice

Trips = Callable[[affine.For], int | None]


def _work(loop: affine.For, trips: Trips, extra: Mapping[Op | None, int]) -> int:
    """How many ops run. `extra` has more, or fewer, for each iteration of some loops."""
    each = [
        _work(op, trips, extra) if isinstance(op, affine.For) else 1 for op in loop.body.statements
    ]
    return (trips(loop) or 0) * (sum(each) + extra.get(loop, 0))


def extra_work(slice: Slice) -> float | None:
    """By what fraction fusing adds to the work of both nests."""
    source, target, host = slice.source, slice.hosts[0], slice.hosts[-1]
    loops = [*source.walk(affine.For), *target.walk(affine.For)]
    if None in map(constant_trips, loops) or None in map(slice.trips, slice.spans):
        return None
    extra: Counter[Op | None] = Counter()
    if slice.is_single_iteration:  # Loads of what it stores will be forwarded.
        stored = [store.memref for store in source.walk(Write)]
        extra.subtract(load.parent_op for load in host.walk(Read) if load.memref in stored)
    extra[host] = _work(source, slice.trips, {})
    before = _work(source, constant_trips, {}) + _work(target, constant_trips, {})
    return _work(target, constant_trips, extra) / before - 1 if before else None


def has_recurrence(loop: affine.For, dependences: Dependences) -> bool:
    """Whether the dependences among its affine accesses form a cycle."""
    accesses = affine_accesses([loop])
    sorter: TopologicalSorter[Op] = TopologicalSorter()
    for conflict in dependences.conflicts(accesses, accesses, [loop]):
        if any(orders(conflict, loop)):
            sorter.add(conflict.second.op, conflict.first.op)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False


def _bytes_in_slice(access: Access, slice: Slice) -> int | None:
    execution = Execution(Execution(), [slice.source])
    execution.reach(access.op)
    iteration = slice.confine(execution, access.op)
    buffer, subscripts = next(execution.places(access))
    system = execution.solved()
    assert execution.shared is not None
    known = plain_variables(execution.shared)
    known |= {host.induction_var: variable for host, variable in zip(slice.hosts, iteration)}
    return bytes_in(box_in(system, subscripts, buffer, known, Parameters()), buffer)


def most_profitable(
    slices: Sequence[Slice], accesses: Sequence[Access], tolerance: float
) -> Slice | Declined:
    """Of slices at ever greater depths, the deepest in which the source's access touches least."""
    if len(accesses) > 1:
        slices = slices[-1:]
    affordable = [x for x in slices if (work := extra_work(x)) is not None and work <= tolerance]
    if not affordable:
        return Declined(f"it would add more than {tolerance:.0%} to the work, or an unknown amount")
    if len(accesses) > 1:
        return affordable[0]
    (access,), source, target = accesses, slices[0].source, slices[0].hosts[0]
    sizes = {slice: size for slice in affordable[::-1] if (size := _bytes_in_slice(access, slice))}
    whole = footprint(source)
    if not sizes or whole is None or not has_footprint(target):
        return Declined("the amount of memory that the nests touch is not constant")
    best = min(sizes, key=sizes.__getitem__)
    return best if sizes[best] <= whole else Declined("it would touch more memory")
