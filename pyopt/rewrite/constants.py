"""Merging equal constants, and gathering them at the start of their function."""

from __future__ import annotations

from ..ir import Block, Op
from ..ir.locations import UNKNOWN
from ..ir.traits import ISOLATED, UNREGISTERED
from .rewriter import Rewriter


class ConstantPool:
    """The constants met so far in one walk over the IR."""

    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._by_value: dict[tuple[object, ...], Op] = {}
        self._members: set[Op | None] = set()

    def adopt(self, op: Op) -> bool:
        """Hoists a constant. If the pool has its equal, replaces it instead and gives False."""
        home = home_of(op.block)
        key = (home, op.dialect, op.constant, op.results[0].type)
        known = self._by_value.setdefault(key, op)
        if known is not op:
            self._rewriter.replace(op, known)
            known.location = UNKNOWN  # It now stands for several places.
            return False
        self._members.add(op)
        if op.parent is not home:
            op.location = UNKNOWN
        elif op.prev is None or op.prev in self._members:
            return True
        op.detach()
        home.insert(op, home.first)
        return True


def home_of(block: Block) -> Block:
    """The entry block of the closest region that a constant may not leave."""
    while True:
        region = block.region
        owner = region.parent
        if owner is None or owner.parent is None or owner.traits & (ISOLATED | UNREGISTERED):
            return region.entry
        block = owner.parent
