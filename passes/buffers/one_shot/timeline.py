"""When ops run, and which of them may run again and again."""

from __future__ import annotations

from collections.abc import Iterator

from pyopt.analysis.dominance import Dominance, post_order
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Block, Op, Region, Value

from .flow import Flow, owner_of

Cycle = dict[Block, None]  # A stretch of a region's blocks that branches may run again.


class Timeline:
    """Numbers ops so that one that ends before another starts is done by then, but for loops.

    Time stands still across blocks that have no such order.
    """

    def __init__(self, root: Op, flow: Flow) -> None:
        self._flow = flow
        self._dominance = Dominance()
        self.spans: dict[Op, tuple[int, int]] = {}
        self._cycles: dict[Block, list[Cycle]] = {}  # Around each block, innermost first.
        self._number(root, 0, 1)

    def _number(self, op: Op, start: int, step: int) -> int:
        end = start
        for blocks, is_ordered in self._stages(op) if op.regions else ():
            inner_step = step if is_ordered else 0
            end += step
            for block in blocks:
                for inner in block:
                    end = self._number(inner, end + inner_step, inner_step)
        self.spans[op] = start, end
        return end

    def _stages(self, op: Op) -> Iterator[tuple[list[Block], bool]]:
        """Sets of the op's blocks that run one after another, and whether the ops of each do."""
        regions = op.regions
        blocks = [block for region in regions for block in region.blocks]
        if all(len(region.blocks) < 2 for region in regions):
            are_arms = isinstance(op, RegionBranch) and all(
                edge.source is op or edge.target is None for edge in op.edges()
            )
            yield blocks, len(regions) == 1 or are_arms
        elif len(regions) == 1 and len(order := post_order(blocks[0])[::-1]) == len(blocks):
            self._cycles.update(_cycles_in(order))
            for stage in self._between_bottlenecks(order):
                yield stage, len(stage) == 1
        else:
            yield blocks, False

    def _between_bottlenecks(self, order: list[Block]) -> Iterator[list[Block]]:
        """Cuts before each block that no branch jumps over, but for one that leaves its loop."""
        ranks = {block: i for i, block in enumerate(order)}
        start = furthest = 0  # No cut may come before the block of rank `furthest`.
        for i, block in enumerate(order):
            if i >= max(furthest, 1) and block in order[i - 1].successors:
                yield order[start:i]
                start = i
            within = self._cycles[block][0] if self._cycles[block] else ranks
            furthest = max([furthest, *[ranks[b] for b in block.successors if b in within]])
        yield order[start:]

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

    def _cycle_between(self, definition: Value, block: Block) -> Cycle | None:
        """Likewise, the longest stretch of branches that may repeat the block."""
        home = block_in(block.region, definition.block)
        return next((cycle for cycle in reversed(self._cycles[block]) if home not in cycle), None)

    def last_run(self, reader: Op, definition: Value) -> int:
        """Until when the reader may yet run on one definition."""
        ends = [self.loop_between(definition, reader) or reader]
        for outer in (reader, *reader.ancestors()) if self._cycles else ():
            block = outer.parent
            if block in self._cycles and (cycle := self._cycle_between(definition, block)):
                ends.append(next(reversed(cycle)).terminator)
        return max(self.spans[op][1] for op in ends)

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
        blocks = filter(None, [outer.parent for outer in (reader, *reader.ancestors())])
        return any(self._branches_alternate(block, writer, definition) for block in blocks)

    def _branches_alternate(self, block: Block, writer: Op, definition: Value) -> bool:
        region = block.parent
        if region is None or len(region.blocks) == 1:
            return False
        if block in self._cycles and not self._cycle_between(definition, block):
            return False  # Spares the searches, which may cover the whole region.
        written, barrier = block_in(region, writer.block), block_in(region, definition.block)
        if written is None:
            return False
        return reaches(block, written, barrier) and reaches(written, block, barrier)


def _cycles_in(order: list[Block]) -> dict[Block, list[Cycle]]:
    """Each runs from a block that branches go back to, as far as any that may lead back there."""
    ranks = {block: i for i, block in enumerate(order)}
    last_sources = [max([-1, *map(ranks.__getitem__, block.predecessors)]) for block in order]
    cycles: dict[Block, list[Cycle]] = {block: [] for block in order}
    for start in reversed(range(len(order))):
        cycle: Cycle = {}
        i, end = start, last_sources[start]
        while i <= end:
            cycle[order[i]] = None
            cycles[order[i]].append(cycle)
            i, end = i + 1, max(end, last_sources[i])
    return cycles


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
