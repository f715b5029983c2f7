"""Branches, which pass buffers on."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import cf
from pyopt.ir.interfaces import Branch
from pyopt.rewrite import Rewriter

from ..bufferizable import Alias, Bufferizable
from ..one_shot.buffers import Buffers


@Bufferizable.model(cf.Br, cf.CondBr, cf.Switch)
class BranchModel(Bufferizable):
    op: Branch

    def reads(self, position: int) -> bool:
        return False

    def aliases(self, position: int) -> Sequence[Alias]:
        return [
            Alias(block.arguments[position - passed.start], "either")
            for successor, block in enumerate(self.op.successors)
            if position in (passed := self.op.successor_positions(successor))
        ]

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        """The op that owns the region changes the blocks and the branches together."""
