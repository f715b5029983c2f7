"""A callee's stack is freed when it returns, and no longer once it is inlined."""

from __future__ import annotations

from math import inf, prod

from pyopt.analysis.dominance import post_order
from pyopt.analysis.interfaces import Call, Function
from pyopt.dialects import memref
from pyopt.dialects.scf.trips import trip_count
from pyopt.ir import Block, Op, Region
from pyopt.ir.interfaces import LoopLike

from ..inlinable import Inlinable

_SPARE_ELEMENTS = 1 << 14  # So many may pile up, which is far less than any stack holds.


@Inlinable.model(memref.Alloca)
class Alloca(Inlinable):
    op: memref.Alloca

    def why_not_move(self, call: Call, body: Region) -> str | None:
        scope = self.op.enclosing(memref.AllocaScope)
        if scope and body.contains(scope.block):
            return None
        type, runs = self.op.result.type, _runs_per_frame(call.op)
        if runs <= 1 or (type.is_static and runs * type.num_elements <= _SPARE_ELEMENTS):
            return None
        return "the callee's stack allocations would pile up in the loop around the call"


def _runs_per_frame(op: Op) -> float:
    """At most how often the op runs before the stack is unwound. No lowered loop unwinds it."""
    parent = op.parent_op
    if _is_on_cycle(op.block):
        return inf
    if parent is None or isinstance(parent, memref.AllocaScope) or Function.of(parent):
        return 1
    trips: list[int | None] = []
    if isinstance(parent, LoopLike):
        trips = [trip_count(*each, unsigned=parent.is_unsigned) for each in parent.bounds] or [None]
    return prod(inf if count is None else count or 1 for count in trips) * _runs_per_frame(parent)


def _is_on_cycle(block: Block) -> bool:
    return not block.is_entry and any(block in later.successors for later in post_order(block))
