"""Whether running a slice inside its hosts keeps every result.

Slices may overlap, so that an iteration of the source runs several times, and may leave iterations
out. The source itself may be kept, and has then run in full before any slice.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyopt.analysis.aliases import is_fresh
from pyopt.analysis.dependences import Access, Conflict, Dependences, accesses_in
from pyopt.dialects import affine
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Op
from pyopt.ir.affine import AffineExpr
from pyopt.ir.types import MemRefType

from .merging import absorbed_reduction
from .slices import Slice, common_loops

Order = tuple[list[AffineExpr], list[AffineExpr]]  # Distances that are zero, and that are positive.


def orders(conflict: Conflict, root: Op) -> Iterator[Order]:
    """Each way in which the first access may come before the second, in one run of the nest."""
    first, second = conflict.first.op, conflict.second.op
    loops = common_loops([first, second], root)
    distances = [conflict.distance(loop.induction_var) for loop in loops]
    ways = [(distances[:depth], [distance]) for depth, distance in enumerate(distances)]
    if not _is_affine(conflict.first) or not _is_affine(conflict.second):
        ways.append((distances, []))
    elif first is not second:
        ops = loops[-1].walk()
        in_other_loop = any(
            op not in loops and op.contains(second) and root.contains(op)
            for op in first.ancestors()
        )
        if in_other_loop or ops.index(first) < ops.index(second):
            ways.append((distances, []))
    return (way for way in ways if conflict.is_possible(*way))


def _is_affine(access: Access) -> bool:
    return isinstance(access.op, Read | Write)


def _behind(earlier: Sequence[AffineExpr], later: Sequence[AffineExpr]) -> list[AffineExpr]:
    return [a - b for a, b in zip(earlier, later)]


def obstacle(slice: Slice, dependences: Dependences, *, keeps_source: bool) -> str | None:
    reduction = None if keeps_source else absorbed_reduction(slice)
    if any(loop.results and loop is not reduction for loop in slice.cut):
        return "the slice would cut a loop that carries values"
    is_whole_and_only = not keeps_source and slice.is_complete
    if not is_whole_and_only:
        for access in accesses_in([slice.source]):
            if access.writes and not _is_affine(access):
                return f"{access} would not run exactly once for each iteration"
    return _between_nests(slice, dependences) or _within_source(slice, dependences, keeps_source)


def _between_nests(slice: Slice, dependences: Dependences) -> str | None:
    """No access of the source may come after one of the hosts that it preceded.

    But a store may be repeated after a load, as the load's own slice has done it already.
    """
    source, target = slice.source, slice.hosts[0]
    for conflict in dependences.conflicts(
        accesses_in([source]), accesses_in([target]), [source, target]
    ):
        first, second = conflict.first, conflict.second
        is_inside = slice.hosts[-1].contains(second.op)
        is_flow = isinstance(first.op, Write) and isinstance(second.op, Read)
        if (is_flow and is_inside and first.buffer is second.buffer) or not conflict.is_possible():
            continue
        if not is_inside or (first.writes and not second.writes and not slice.is_complete):
            return conflict.describe()
        iteration = [conflict.at_second.expr(host.induction_var) for host in slice.hosts]
        if conflict.may_ascend(_behind(slice.confine(conflict.at_first, first.op), iteration)):
            return conflict.describe(">")
    return None


def stays_together(conflict: Conflict, slice: Slice, order: Order) -> bool:
    """Whether a slice with either of the two executions has the other too."""
    first, second = conflict.first.op, conflict.second.op
    zero, positive = order
    for loop in slice.cut:
        if loop.contains(first) != loop.contains(second):
            return False
        if loop.contains(first):
            distance = conflict.distance(loop.induction_var)
            if any(conflict.is_possible(zero, [*positive, each]) for each in (distance, -distance)):
                return False
    return True


def _resetting_loops(conflict: Conflict, root: Op) -> int:
    """How many loops carry no value in its buffer, since each iteration starts by storing it.

    That is asked only of a buffer of one element, such as an earlier fusion leaves.
    """
    buffer = conflict.first.buffer
    if buffer is None or buffer is not conflict.second.buffer or not is_fresh(buffer):
        return 0
    if not isinstance(buffer.type, MemRefType) or set(buffer.type.shape) - {1}:
        return 0
    users = {*buffer.users}
    store = next(op for op in root.walk() if op in users)
    is_reset = isinstance(store, affine.Store) and all(
        isinstance(op, affine.Load | affine.Store) and store.block.ancestor_of(op) for op in users
    )
    return len(common_loops([store], root)) if is_reset else 0


def _within_source(slice: Slice, dependences: Dependences, keeps_source: bool) -> str | None:
    for conflict in dependences.within(slice.source):
        resetting = _resetting_loops(conflict, slice.source)
        is_overwritten = not isinstance(conflict.first.op, Write)  # A second run would read that.
        risky = []
        for order in orders(conflict, slice.source):
            if len(order[0]) < resetting:
                continue
            is_together = stays_together(conflict, slice, order)
            if (is_overwritten and keeps_source) or not (is_together or slice.is_complete):
                return f"{conflict.describe()}, which a slice would not repeat faithfully"
            if is_overwritten or not is_together:
                risky.append(order)
        if risky:
            first = slice.confine(conflict.at_first, conflict.first.op)
            behind = _behind(first, slice.confine(conflict.at_second, conflict.second.op))
            if any(conflict.may_ascend(behind, zero=zero, positive=more) for zero, more in risky):
                return f"{conflict.describe()}, and slices would repeat or reorder them"
    return None
