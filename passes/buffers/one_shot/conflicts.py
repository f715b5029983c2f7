"""Whether a write to a buffer would spoil a read of it.

%0 = linalg.fill ... outs(%t)        the definition
%1 = tensor.insert %x into %0[%i]    the write, if in place
%2 = tensor.extract %0[%j]           the read, which must see the definition
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyopt.analysis.bounds import Formula, compare
from pyopt.dialects.shaped.slices import Extraction, Slice
from pyopt.dialects.tensor.slices import Insertion, ParallelInsertSlice
from pyopt.ir import Block, Index, Op, Value
from pyopt.ir.affine import symbol
from pyopt.ir.core import Use
from pyopt.ir.folding import same_index
from pyopt.ir.traits import CAST

from ..bufferizable import operand_at
from .flow import Flow, owner_of
from .timeline import Timeline, are_exclusive, block_in, reaches

_PART, _WHOLE = 0, 1  # The operands of an insertion.


class Clobbered(NamedTuple):
    read: Use
    write: Use
    definition: Value

    def __str__(self) -> str:
        return (
            f"{_operand(self.write)} would overwrite {_value(self.definition)}, "
            f"which {_operand(self.read)} has yet to read"
        )


class ReadOnly(NamedTuple):
    write: Use
    value: Value

    def __str__(self) -> str:
        return f"{_operand(self.write)} would overwrite {_value(self.value)}, which is read-only"


class Race(NamedTuple):
    write: Use

    def __str__(self) -> str:
        return f"{_operand(self.write)} would write to a buffer that parallel iterations share"


Conflict = Clobbered | ReadOnly | Race


def _place(op: Op) -> str:
    place = op.location.file_location()
    return f"{op.name} at {place.line}:{place.column}" if place else op.name


def _operand(use: Use) -> str:
    return f"operand {use[1]} of {_place(use[0])}"


def _value(value: Value) -> str:
    return (
        f"{'result' if value.producer else 'argument'} {value.index} of {_place(owner_of(value))}"
    )


class Judge:
    """Decides for one read and one write, given that their operands share a buffer."""

    def __init__(self, flow: Flow, timeline: Timeline) -> None:
        self._flow = flow
        self._timeline = timeline

    def conflict(self, read: Use, write: Use) -> Clobbered | None:
        definitions = self._flow.definitions(operand_at(read))
        spoilable = (d for d in definitions if self._follows(write, d) and _leads(write, read, d))
        spoiled = next(spoilable, None)
        if spoiled is None:
            return None
        reader, writer, timeline = read[0], write[0], self._timeline
        in_order = not any(timeline.may_alternate(reader, writer, value) for value in definitions)
        if in_order and self._is_read_first(read, write):
            return None
        return None if self._are_apart(read, write) else Clobbered(read, write, spoiled)

    def is_race(self, write: Use) -> bool:
        """Whether the write is in a parallel region, and its buffer comes from outside that."""
        region_of, flow = self._timeline.parallel_region, self._flow
        region = region_of(write[0].block)
        origins = flow.origins(operand_at(write), flow.is_written)
        return region is not None and any(region_of(v.block) is not region for v in origins)

    def _follows(self, write: Use, definition: Value) -> bool:
        """Whether the write may come after the definition, rather than be it or lead to it."""
        writer, owner = write[0], definition.owner
        if isinstance(owner, Block):
            block = block_in(owner.region, writer.block)
            if block is None or (block is not owner and not reaches(owner, block)):
                return False
        elif self._timeline.happens_before(writer, owner) or (
            owner is not writer and owner.contains(writer)
        ):
            return False
        return [alias.value for alias in self._flow.aliases(write)] != [definition]

    def _is_read_first(self, read: Use, write: Use) -> bool:
        reader, writer = read[0], write[0]
        if reader is not writer:
            return self._timeline.happens_before(reader, writer) or are_exclusive(reader, writer)
        if read == write:
            return True
        a, b = operand_at(read), operand_at(write)
        return self._flow.model(reader).is_elementwise(read[1], write[1]) and (
            self._is_update_of(a, b) or self._is_update_of(b, a)
        )

    def _is_update_of(self, value: Value, earlier: Value) -> bool:
        """Whether the value may stem from `earlier` with each element in its place."""
        seen, pending = {value}, [value]
        while pending and earlier not in seen:
            value = pending.pop()
            is_cast = owner_of(value).traits & CAST
            for source in self._flow.sources(value):
                before = source.value
                is_whole = source.relation != "overlaps" and (is_cast or before.type is value.type)
                if is_whole and before not in seen and not self._timeline.is_older(before, earlier):
                    seen.add(before)
                    pending.append(before)
        return earlier in seen

    def _are_apart(self, read: Use, write: Use) -> bool:
        """Whether a slice is updated and put back, which disturbs nothing else of the whole."""
        reader, writer = read[0], write[0]
        if isinstance(reader, Insertion) and read[1] == _WHOLE and self._replaces(reader, write):
            return True
        if not isinstance(writer, Insertion) or write[1] != _WHOLE:
            return False
        if isinstance(reader, ParallelInsertSlice) and self._spares(writer, reader):
            return True
        return operand_at(read) is writer.part and self.stems_from_slice(writer.part, writer)

    def _replaces(self, insertion: Insertion, write: Use) -> bool:
        """Whether all that the write changes is overwritten by this insertion or its fellows."""
        written, whole = operand_at(write), insertion.whole
        if not isinstance(insertion, ParallelInsertSlice):
            return self.stems_from_slice(written, insertion)
        return any(
            op is write[0]
            or self.stems_from_slice(written, op)
            or self._is_update_of(op.part, whole)
            for op, position in whole.uses
            if isinstance(op, ParallelInsertSlice) and position == _WHOLE
        )

    def _spares(self, writer: Insertion, reader: ParallelInsertSlice) -> bool:
        """Whether one of a thread's insertions leaves the part of another, or its own, intact."""
        if reader is writer and all(size == 1 for size in writer.static_sizes):
            return True
        return writer.parent is reader.parent and self._lies_in(reader.part, writer, _are_disjoint)

    def stems_from_slice(self, value: Value, insertion: Insertion) -> bool:
        """Whether the value lies in the very box that the insertion writes."""
        return self._lies_in(value, insertion, are_same_box)

    def _lies_in(
        self, value: Value, insertion: Insertion, relation: Callable[[Slice, Slice], bool]
    ) -> bool:
        """Whether the value lies in a slice that has this relation to the insertion's box."""

        def is_that_slice(value: Value) -> bool:
            op = value.owner
            return isinstance(op, Extraction) and relation(op, insertion)

        def stop(value: Value) -> bool:
            whole = insertion.whole
            return is_that_slice(value) or value is whole or self._timeline.is_older(value, whole)

        return all(map(is_that_slice, self._flow.origins(value, stop)))


def _leads(write: Use, read: Use, definition: Value) -> bool:
    """Whether branches may lead from the write to the read, without renewing an argument."""
    if not isinstance(owner := definition.owner, Block):
        return True
    start, goal = [block_in(owner.region, use[0].block) for use in (write, read)]
    return start is None or goal is None or start in (owner, goal) or reaches(start, goal, owner)


def are_same_box(a: Slice, b: Slice) -> bool:
    pairs = (pair for ours, theirs in zip(a.box, b.box) for pair in zip(ours, theirs))
    return a.whole is b.whole and all(_are_equal(*pair) for pair in pairs)


def _are_disjoint(a: Slice, b: Slice) -> bool:
    if a.whole is not b.whole or not (a.has_unit_strides and b.has_unit_strides):
        return False
    return any(
        compare(Formula(symbol(0) + symbol(1), (offset, size)), "<=", limit)
        for first, second in ((a, b), (b, a))
        for offset, size, limit in zip(first.offsets, first.sizes, second.offsets)
    )


def _are_equal(a: Index, b: Index) -> bool:
    both_static = isinstance(a, int) and isinstance(b, int)
    return same_index(a, b) or (not both_static and compare(a, "==", b))
