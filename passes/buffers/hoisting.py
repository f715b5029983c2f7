"""Moving allocations out of branches and loops."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import func, memref
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Block, Op
from pyopt.ir.interfaces import LoopLike
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter

from .origins import aliases_of, ownership_problem


def is_loop(op: RegionBranch) -> bool:
    return isinstance(op, LoopLike) or any(map(op.repeats, op.regions))


class _Hoister:
    def __init__(self) -> None:
        self._dominance = Dominance()
        self._dominators: dict[Block, Block] = {}

    def chain(self, block: Block | None) -> Iterator[Block]:
        """The block and those that dominate it, innermost first."""
        while block is not None:
            yield block
            if block.is_entry or not self._dominance.is_reachable(block):
                block = block.parent_op.parent if block.parent_op else None
                continue
            if block not in self._dominators:
                for parent, children in self._dominance.tree(block.region).children.items():
                    self._dominators.update(dict.fromkeys(children, parent))
            block = self._dominators[block]

    def meeting_point(self, blocks: list[Block]) -> Block:
        """The innermost block that dominates all."""
        heights = {block: i for i, block in enumerate(self.chain(blocks[0]))}
        meetings = (next(b for b in self.chain(block) if b in heights) for block in blocks)
        return max(meetings, key=lambda block: heights[block])

    def hoist(self, alloc: Op, out_of_loops: bool) -> Outcome:
        aliases = list(aliases_of(alloc.results[0]))
        if problem := ownership_problem(aliases):
            return Declined(problem)
        blocks = [a.block for a in aliases] + [user.block for a in aliases for user in a.users]
        reach = self.meeting_point(list(dict.fromkeys(blocks)))
        sizes = {value.block for value in alloc.operands}
        place, why, passed_reach = alloc.block, "", False
        for block, above in pairwise(self.chain(alloc.block)):
            passed_reach |= block is reach
            op = None if above.parent is block.parent else block.parent_op
            if why := self._obstacle(block in sizes, passed_reach, op, out_of_loops):
                break
            if op or not out_of_loops:
                place = above
        if place is alloc.block:
            return Declined(why or "it is in the outermost block")
        return Rewriter(before=alloc).move(
            alloc, before=place.ancestor_of(alloc) or place.terminator
        )

    def _obstacle(
        self, has_sizes: bool, has_all_uses: bool, op: Op | None, out_of_loops: bool
    ) -> str:
        """Why the allocation may not leave a block, and with it the op around that, if any."""
        if has_sizes:
            return "a size is computed in its block"
        if not out_of_loops and has_all_uses:
            return "no alias of it leaves its block"
        if op is None:
            return ""
        if not isinstance(op, RegionBranch):
            return f"it is directly in a {op.name}"
        if not out_of_loops:
            return "it would leave a loop" if is_loop(op) else ""
        if not is_loop(op) or op.is_parallel:
            return "it is not directly in a sequential loop"
        return "" if has_all_uses else "an alias of it outlives the iteration"


def _heap_allocations(root: Op) -> list[Op]:
    return [op for op in root.walk_post_order() if isinstance(op, memref.Alloc)]


@register_pass("buffer-hoisting", func.Func, title="BufferHoistingPass")
def buffer_hoisting(root: Op) -> None:
    """Move each allocation up to a block that dominates all its aliases, but not out of a loop."""
    hoister = _Hoister()
    for alloc in _heap_allocations(root):
        explain("hoist_allocation", alloc, hoister.hoist(alloc, out_of_loops=False))


@register_pass("buffer-loop-hoisting", func.Func, title="BufferLoopHoistingPass")
def buffer_loop_hoisting(root: Op) -> None:
    """Move allocations out of sequential loops, where no iteration passes the buffer on."""
    hoister = _Hoister()
    for alloc in _heap_allocations(root) + root.walk(memref.Alloca):
        explain("hoist_out_of_loops", alloc, hoister.hoist(alloc, out_of_loops=True))
