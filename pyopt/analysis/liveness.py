"""Which values each block needs from elsewhere."""

from __future__ import annotations

from collections.abc import Callable

from ..ir import Block, Op, Region, Value


class Liveness:
    """Of the values that are `wanted`, in all the blocks inside an op.

    A value is live into a block if that block, an op nested in it or a block after it in the same
    region uses the value, and none of these defines it first.
    """

    def __init__(self, root: Op, wanted: Callable[[Value], bool]) -> None:
        self.live_in: dict[Block, set[Value]] = {}
        self._wanted = wanted
        for region in root.regions:
            self._visit(region)

    def live_out(self, block: Block) -> set[Value]:
        return set[Value]().union(*[self.live_in[successor] for successor in block.successors])

    def _visit(self, region: Region) -> None:
        for block in region.blocks:
            used: set[Value] = set()
            for op in block:
                used.update(filter(self._wanted, op.operands))
                for inner in op.regions:
                    self._visit(inner)
                    used.update(*[self.live_in[each] for each in inner.blocks[:1]])
            self.live_in[block] = {value for value in used if value.block is not block}
        pending = list(region.blocks) if len(region.blocks) > 1 else []
        while pending:
            block = pending.pop()
            passed = {value for value in self.live_out(block) if value.block is not block}
            if not passed <= self.live_in[block]:
                self.live_in[block] |= passed
                pending += block.predecessors
