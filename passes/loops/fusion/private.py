"""Giving a fused nest a small buffer of its own for what a slice hands to its host."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from pyopt.analysis.dependences import Access, Conflict, Dependences, Execution, accesses_in
from pyopt.analysis.footprints import Box, Parameters, box_of, bytes_in
from pyopt.dialects import affine, memref
from pyopt.dialects.affine.compose import canonicalize, concatenate
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import I64, MemRefType
from pyopt.rewrite import Declined, Rewriter

from ..limits import IDENTITY, difference, tidied
from ..trips import constant_trips
from .legality import orders
from .slices import loops_around


class Placement(NamedTuple):
    """Buffers of at most `max_bytes` go to the memory `space`, if there is one."""

    space: int | None
    max_bytes: int


def privatize(
    buffer: Value,
    host: affine.For,
    root: affine.For,
    dependences: Dependences,
    placement: Placement,
    *,
    starts_undefined: bool,
) -> Value | Declined:
    """What `root` stores in the buffer must be needed by nothing outside it.

    With `starts_undefined`, an element that an iteration of `host` has not stored holds nothing
    that it could need.
    """
    accesses = [x for x in accesses_in([root]) if dependences.may_overlap(x.buffer, buffer)]
    for access in accesses:
        is_plain = access.buffer is buffer and isinstance(access.op, Read | Write)
        if not (is_plain and host.contains(access.op)):
            return Declined(f"{access} may touch the buffer too")
    stores = [access for access in accesses if access.writes]
    if not all(_same_address(stores[0].op, store.op) for store in stores[1:]):
        return Declined("it is stored to at different subscripts")
    scope = host.body.statements
    parameters = Parameters(x.induction_var for x in loops_around(host.body.terminator, root))
    box = box_of(stores[0], scope, parameters)
    size = bytes_in(box, buffer)
    if not size:
        return Declined("the part that an iteration stores has no constant size")
    for access in accesses:
        if not _is_inside(access, box, scope, parameters):
            return Declined(f"{access} may reach beyond what the same iteration stores")
    if not starts_undefined and not _is_filled_first(accesses, box, host):
        return Declined("a load may need what the buffer held before")

    type = buffer.type
    assert isinstance(type, MemRefType)
    is_fast = placement.space is not None and size <= placement.max_bytes
    space = IntegerAttr(placement.space or 0, I64) if is_fast else type.memory_space
    small = MemRefType(tuple(span.size or 0 for span in box), type.element, None, space)
    rw = Rewriter(start=root.block.region.entry, location=root.location)
    private = rw.value(memref.Alloc(small))
    origin = parameters.limit(*[span.first for span in box if span.first])
    for op in [access.op for access in accesses]:
        assert isinstance(op, Read | Write)
        _relocate(op, private, origin)
    return private


def _relocate(op: Read | Write, buffer: Value, origin: affine.Limit) -> None:
    """Takes the origin from each subscript in turn, which gives mlir-opt's order of terms."""
    rw, subscripts = Rewriter(before=op), op.indices
    if origin.map.constants == (0,) * op.map.num_results:
        map, indices = tidied(op.map, op.indices)
        rw.update(op, memref=buffer, map=map, indices=indices)
        return
    if not op.map.is_identity or op.map.num_symbols:  # These end up unused; mlir-opt leaves them.
        parts = [op.map.submap([i]) for i in range(op.map.num_results)]
        subscripts = tuple([rw.value(affine.Apply(part, op.indices)) for part in parts])
    offsets = []
    for i, subscript in enumerate(subscripts):
        start = canonicalize(origin.map.submap([i]), origin.operands)
        both, operands = concatenate([affine.Limit(*start), affine.Limit(IDENTITY, [subscript])])
        offset = both.with_results([both.results[1] - both.results[0]])
        offsets.append(rw.insert(affine.Apply(offset, operands)))
    map, indices = tidied(AffineMap.identity(len(offsets)), [each.result for each in offsets])
    rw.update(op, memref=buffer, map=map, indices=indices)
    for each in offsets:
        rw.erase(each)


def _same_address(a: Op, b: Op) -> bool:
    assert isinstance(a, Write) and isinstance(b, Write)
    limits = [affine.Limit(op.map, op.map_operands) for op in (a, b)]
    return difference(*limits).map.constants == (0,) * a.map.num_results


def _is_inside(access: Access, box: Box, scope: list[Op], parameters: Parameters) -> bool:
    execution = Execution(Execution(), scope)
    execution.reach(access.op)
    _, subscripts = next(execution.places(access))
    firsts = execution.results(*parameters.limit(*[span.first for span in box if span.first]))
    system = execution.solved()
    return all(
        system.proves_at_most(first, subscript)
        and system.proves_at_most(subscript - first, (span.size or 0) - 1)
        for subscript, first, span in zip(subscripts, firsts, box)
    )


def _is_filled_first(accesses: list[Access], box: Box, host: affine.For) -> bool:
    """Whether the first access stores each element of the box once, before any load of it."""
    store, top = accesses[0], host.body.ancestor_of(accesses[0].op)
    if not isinstance(store.op, affine.Store) or top is None:
        return False
    around = [op for op in store.op.ancestors() if top.contains(op)]
    trips = [constant_trips(op) if isinstance(op, affine.For) else None for op in around]
    if prod(count or 0 for count in trips) != prod(span.size or 0 for span in box):
        return False
    nearby = [each for each in accesses if top.contains(each.op) and around]
    return not any(any(orders(Conflict(each, store, [top]), top)) for each in nearby)
