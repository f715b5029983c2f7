"""Deciding, one operand at a time, whether an op may use that operand's buffer or needs a copy.

Using an operand in place joins its group of values to those of its aliases. No group holds a
conflict, so only a read of one group and a write of another need comparing, and only if they
overlap in time. Searching from the smaller group makes the whole analysis nearly linear.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, TypeVar

from pyopt.dialects.shaped.base import is_tensor
from pyopt.dialects.tensor.slices import Insertion
from pyopt.ir import Op, Value
from pyopt.ir.core import Use

from ..bufferizable import operand_at, tensor_uses
from .conflicts import Conflict, Judge, Race, ReadOnly
from .flow import Flow
from .heuristics import in_order_of_decision
from .spans import Entry, Spans
from .timeline import Timeline

Kind = TypeVar("Kind", bound=Op)


class Group:
    """Values that may share a buffer, with the uses that read it and that write it in place."""

    __slots__ = ("values", "reads", "writes", "is_read", "read_only", "race")

    def __init__(self, value: Value) -> None:
        self.values = deque([value])
        self.reads, self.writes = Spans(), Spans()
        self.is_read = False  # Unlike `reads`, this counts reads of undefined elements.
        self.read_only: list[Value] = []
        self.race: Use | None = None  # A write that parallel iterations would all make.


class Analysis:
    """The decisions for all the ops in `root`, which `decide` makes a part at a time."""

    def __init__(self, root: Op, flow: Flow) -> None:
        self.flow, self.options = flow, flow.options
        self.conflicts: dict[Use, Conflict] = {}  # Why each operand that is not in place is not.
        self._in_place: set[Use] = set()
        self._groups: dict[Value, Group] = {}
        self._walks: dict[tuple[Op, type], list[Any]] = {}
        self._timeline = Timeline(root, flow)
        self._judge = Judge(flow, self._timeline)

    def is_in_place(self, use: Use) -> bool:
        return use in self._in_place

    def group(self, value: Value) -> Group:
        return self._groups.get(value) or self._new_group(value)

    def is_written_to(self, value: Value) -> bool:
        """Whether some op overwrites the value's buffer."""
        return self.group(value).writes.count > 0

    def is_needed_during(self, value: Value, op: Op) -> bool:
        """Whether the value's buffer has yet to be read, by this op or another, when it runs."""
        span = self._timeline.spans.get(op)
        return span is not None and any(self.group(value).reads.during(*span))

    def is_computed_in_target(self, op: Op) -> bool:
        """Whether the first operand already lies where the op would copy it, in the second."""
        part, whole = op.operands[:2]
        if not is_tensor(whole) or self.group(part) is not self.group(whole):
            return False
        return not isinstance(op, Insertion) or self._judge.stems_from_slice(part, op)

    def ops_in(self, root: Op, kind: type[Kind]) -> list[Kind]:
        """`root.walk(kind)`, for a model that would repeat it for each of its ops."""
        if (root, kind) not in self._walks:
            self._walks[root, kind] = root.walk(kind)
        return self._walks[root, kind]

    def decide(self, root: Op) -> None:
        flow = self.flow
        ops = [op for op in root.walk_post_order() if flow.model(op).has_tensors()]
        for op in ops:
            flow.model(op).precheck()
            for a, b in flow.model(op).shared_results():
                self._join(a, b)
        for op in ops:
            for use in tensor_uses(op):
                if flow.model(op).must_be_in_place(use[1]):
                    self._force(use, ops)
        for op in in_order_of_decision(ops, root, flow):
            for use in tensor_uses(op):
                if use in self._in_place:
                    continue
                if conflict := self._conflict(use):
                    self.conflicts[use] = conflict
                else:
                    self._accept(use)
        for op in ops:
            for result in filter(is_tensor, op.results):
                self._find_same(result)
        for op in ops:
            flow.model(op).check(self)

    def _new_group(self, value: Value) -> Group:
        flow = self.flow
        group = self._groups[value] = Group(value)
        if not flow.is_writable(value):
            group.read_only.append(value)
        for use in filter(flow.needs_elements, value.use_set):
            group.is_read = True
            if use[0] in self._timeline.spans and (definitions := flow.definitions(value)):
                group.reads.add(self._lifetime(use, definitions))
        return group

    def _lifetime(self, read: Use, definitions: Sequence[Value]) -> Entry:
        """For how long the elements that are read must stay as they are."""
        timeline, reader = self._timeline, read[0]
        start = min(map(timeline.start_of, definitions))
        return start, max(timeline.last_run(reader, value) for value in definitions), read

    def _conflict(self, use: Use) -> Conflict | None:
        values = [operand_at(use), *[alias.value for alias in self.flow.aliases(use)]]
        groups = list(dict.fromkeys(map(self.group, values)))
        writes = self.flow.writes(use)
        if len(groups) == 1 and not writes:
            return None
        write = use if writes else next((w for g in groups for _, _, w in g.writes), None)
        if write is None:
            return None
        for group in groups:
            if group.read_only:
                return ReadOnly(write, group.read_only[0])
        if any(group.is_read for group in groups):
            races = [use if writes and self._is_race(use) else None, *[g.race for g in groups]]
            if race := next(filter(None, races), None):
                return Race(race)
        found = (self._judge.conflict(*pair) for pair in self._new_pairs(use, groups))
        return next(filter(None, found), None)

    def _new_pairs(self, use: Use, groups: list[Group]) -> Iterator[tuple[Use, Use]]:
        """The reads and writes that would come to share a buffer, and that overlap in time."""
        if self.flow.writes(use):
            for group in groups:
                for read in group.reads.during(*self._timeline.spans[use[0]]):
                    yield read, use
        for reading, writing in permutations(groups, 2):
            yield from reading.reads.meetings(writing.writes)

    def _is_race(self, write: Use) -> bool:
        return self.options.check_parallel_regions and self._judge.is_race(write)

    def _accept(self, use: Use) -> None:
        self._in_place.add(use)
        for alias in self.flow.aliases(use):
            self._join(alias.value, operand_at(use))
        if self.flow.writes(use):
            group = self.group(operand_at(use))
            group.writes.add((*self._timeline.spans[use[0]], use))
            group.race = group.race or (use if self._is_race(use) else None)

    def _force(self, use: Use, ops: list[Op]) -> None:
        """Accepts the use, or blames the first op that touches the buffer."""
        conflict = self._conflict(use)
        self._accept(use)
        if conflict:
            group = self.group(operand_at(use))
            uses = (each for op in ops for each in tensor_uses(op))
            first = next(op for op, i in uses if self.group(op.operands[i]) is group)
            is_constant = isinstance(conflict, ReadOnly)
            why = "would write to read-only buffer" if is_constant else "cannot avoid RaW conflict"
            raise first.error(f"not bufferizable under the given constraints: {why}")

    def _join(self, a: Value, b: Value) -> None:
        first, second = self.group(a), self.group(b)
        if first is second:
            return
        if len(first.values) < len(second.values):
            small, large = first, second
            large.values.extendleft(reversed(small.values))
        else:
            small, large = second, first
            large.values.extend(small.values)
        self._groups.update(dict.fromkeys(small.values, large))
        large.reads = large.reads.merged(small.reads)
        large.writes = large.writes.merged(small.writes)
        large.is_read |= small.is_read
        large.read_only += small.read_only
        large.race = large.race or small.race

    def _find_same(self, result: Value) -> None:
        flow = self.flow
        sources = flow.sources(result)
        kept = [s for s in sources if s.relation != "overlaps" and self.is_in_place(s.use)]
        if sure := next((source for source in kept if source.relation == "same"), None):
            flow.mark_same(result, sure.value)
        elif kept and kept == sources and all(flow.are_same(s.value, kept[0].value) for s in kept):
            flow.mark_same(result, kept[0].value)
