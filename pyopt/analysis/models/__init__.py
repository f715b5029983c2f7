"""The answers to `analysis.interfaces`. Here are those that follow from what an op inherits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir import Block, Value, constant_int
from ...ir.interfaces import DestinationStyle, LoopLike
from ..carried import carries_simply
from ..interfaces import Bounded

if TYPE_CHECKING:
    from ...dialects.shaped.sizes import Size
    from ..bounds import Facts, Term


@Bounded.model(DestinationStyle)
class DestinationBounds(Bounded):
    op: DestinationStyle

    def size(self, size: Size, facts: Facts) -> Term | None:
        is_result = size.shaped.owner is self.op
        return size._replace(shaped=self.op.tied_init(size.shaped)) if is_result else None


@Bounded.model(LoopLike)
class LoopBounds(Bounded):
    op: LoopLike

    def index(self, value: Value, facts: Facts) -> None:
        loop = self.op
        for variable, (start, end, step) in zip(loop.induction_vars, loop.bounds):
            if variable is value and not loop.is_unsigned:
                facts.counts(value, [start], [end], constant_int(step) or 1)

    def enter(self, block: Block, facts: Facts) -> None:
        for variable in self.op.induction_vars:
            facts.expr(variable)  # That it has a value shows that its range is not empty.

    def size(self, size: Size, facts: Facts) -> Term | None:
        loop = self.op
        carried = list(loop.results if size.shaped.owner is loop else loop.iter_args)
        if size.shaped not in carried:
            return None
        position = carried.index(size.shaped)
        if isinstance(loop, DestinationStyle) or carries_simply(loop, position):
            return size._replace(shaped=loop.loop_inits[position])
        return None
