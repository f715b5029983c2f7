"""When ops run, and an index that finds the reads and writes that may meet."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator
from operator import itemgetter

from pyopt.analysis.dominance import Dominance, post_order
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Block, Op, Region, Value
from pyopt.ir.core import Use

from .flow import Flow, owner_of

Entry = tuple[int, int, Use]  # From when and until when the use matters.
_start = itemgetter(0)


class Spans:
    """Uses by the time that they span.

    Spans of about one length share a sorted list, so a search reads few that it does not want.
    """

    __slots__ = ("_by_length", "count")

    def __init__(self) -> None:
        self._by_length: dict[int, list[Entry]] = {}
        self.count = 0

    def __iter__(self) -> Iterator[Entry]:
        for entries in self._by_length.values():
            yield from entries

    def add(self, entry: Entry) -> None:
        entries = self._by_length.setdefault((entry[1] - entry[0]).bit_length(), [])
        insort(entries, entry, key=_start)
        self.count += 1

    def during(self, start: int, end: int) -> Iterator[Use]:
        for bits, entries in self._by_length.items():
            for i in range(bisect_left(entries, start - (1 << bits), key=_start), len(entries)):
                first, last, use = entries[i]
                if first > end:
                    break
                if last >= start:
                    yield use

    def meetings(self, other: Spans) -> Iterator[tuple[Use, Use]]:
        """Each use here with each use there that it overlaps, in the time of the smaller side."""
        if self.count <= other.count:
            return (
                (use, theirs) for start, end, use in self for theirs in other.during(start, end)
            )
        return ((ours, use) for use, ours in other.meetings(self))

    def merged(self, other: Spans) -> Spans:
        """The larger of the two, with the entries of the smaller added."""
        small, large = (self, other) if self.count < other.count else (other, self)
        for entry in small:
            large.add(entry)
        return large


class Timeline:
    """Numbers ops so that one that ends before another starts is done with by then.

    Time stands still across blocks that have no such order.
    """

    def __init__(self, root: Op, flow: Flow) -> None:
        self._flow = flow
        self._dominance = Dominance()
        self.spans: dict[Op, tuple[int, int]] = {}
        self._number(root, 0, 1)

    def _number(self, op: Op, start: int, step: int) -> int:
        end = start
        for blocks, is_ordered in _stages(op) if op.regions else ():
            inner_step = step if is_ordered else 0
            end += step
            for block in blocks:
                for inner in block:
                    end = self._number(inner, end + inner_step, inner_step)
        self.spans[op] = start, end
        return end

    def start_of(self, value: Value) -> int:
        is_passed = not value.producer and not value.block.is_entry
        return self.spans.get((is_passed and value.block.first) or owner_of(value), (0, 0))[0]

    def is_older(self, a: Value, b: Value) -> bool:
        """Whether `a` cannot derive from `b`, being complete before `b` begins."""
        return self.spans.get(owner_of(a), (0, 0))[1] < self.start_of(b)

    def happens_before(self, a: Op, b: Op) -> bool:
        """Whether `a`, or an op around it, is done before `b` on every path to `b`."""
        if a.parent is b.parent:
            return a.is_before(b)
        for outer in (a, *a.ancestors()):
            if outer.contains(b):
                return False
            if self._dominance.properly_dominates(outer, b):
                return True
        return False

    def loop_between(self, definition: Value, reader: Op) -> Op | None:
        """The outermost op that may run the reader again and again on one definition."""
        loop, block = None, reader.block
        while not block.region.contains(definition.block) and (op := block.parent_op) and op.parent:
            if self._flow.model(op).repeats(block.region):
                loop = op
            block = op.block
        return loop

    def parallel_region(self, block: Block | None) -> Region | None:
        """The innermost region around the block that runs several times at once."""
        while block is not None and (op := block.parent_op):
            if self._flow.model(op).is_parallel(block.region):
                return block.region
            block = op.parent
        return None

    def may_alternate(self, reader: Op, writer: Op, definition: Value) -> bool:
        """Whether each op may follow the other without a new definition in between."""
        loop = self.loop_between(definition, reader)
        if loop is not None and loop.contains(writer):
            return True
        for outer in (reader, *reader.ancestors()):
            region = outer.parent.parent if outer.parent else None
            if region and len(region.blocks) > 1 and (written := block_in(region, writer.block)):
                barrier = block_in(region, definition.block)
                if reaches(outer.block, written, barrier) and reaches(
                    written, outer.block, barrier
                ):
                    return True
        return False


def _stages(op: Op) -> Iterator[tuple[list[Block], bool]]:
    """Sets of the op's blocks that run one after another, and whether the ops of each do too."""
    regions = op.regions
    blocks = [block for region in regions for block in region.blocks]
    if all(len(region.blocks) < 2 for region in regions):
        are_arms = isinstance(op, RegionBranch) and all(
            edge.source is op or edge.target is None for edge in op.edges()
        )
        yield blocks, len(regions) == 1 or are_arms
    elif len(regions) == 1 and len(order := post_order(blocks[0])[::-1]) == len(blocks):
        for stage in _between_bottlenecks(order):
            yield stage, len(stage) == 1 and stage[0] not in stage[0].successors
    else:
        yield blocks, False


def _between_bottlenecks(order: list[Block]) -> Iterator[list[Block]]:
    """Cuts before each block that no branch jumps over, forwards or backwards."""
    ranks = {block: i for i, block in enumerate(order)}
    start = furthest = 0  # No cut may come before the block of rank `furthest`.
    for i, block in enumerate(order):
        if i >= max(furthest, 1) and block in order[i - 1].successors:
            yield order[start:i]
            start = i
        loop_ends = [ranks[branch.block] + 1 for branch, _ in block.use_set]
        furthest = max([furthest, *loop_ends, *[ranks[after] for after in block.successors]])
    yield order[start:]


def block_in(region: Region, block: Block | None) -> Block | None:
    """The block of the region that is or holds this one."""
    while block is not None and block.parent is not region:
        op = block.parent_op
        block = op.parent if op else None
    return block


def reaches(start: Block, goal: Block, barrier: Block | None = None) -> bool:
    """Whether one or more branches lead from `start` to `goal`, and none to `barrier`."""
    seen, pending = {barrier}, [start]
    while pending:
        for block in pending.pop().successors:
            if block not in seen:
                if block is goal:
                    return True
                seen.add(block)
                pending.append(block)
    return False


def are_exclusive(a: Op, b: Op) -> bool:
    """Whether they are in regions of one op that never both run, as the arms of an `scf.if` are."""
    block = a.block
    while (op := block.parent_op) and op.parent and not op.contains(b):
        block = op.block
    if not isinstance(op, RegionBranch) or op is b or block.region.contains(b.block):
        return False
    first, second = block.region, next(r for r in op.regions if r.contains(b.block))
    return not op.may_follow(first, second) and not op.may_follow(second, first)
