"""What tensors and buffers share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...dialects.shaped import CastLike, DimLike
from ...dialects.shaped.sizes import Size, SizedResults
from ...ir import Value
from ..interfaces import Aliasing, Bounded

if TYPE_CHECKING:
    from ..bounds import Facts, Term

Aliasing.model(DimLike)(Aliasing)


@Bounded.model(SizedResults)
class StatedSizes(Bounded):
    op: SizedResults

    def size(self, size: Size, facts: Facts) -> Term | None:
        return self.op.result_size(*size) if size.shaped.owner is self.op else None


@Bounded.model(CastLike)
class CastBounds(Bounded):
    def size(self, size: Size, facts: Facts) -> Term:
        return Size(self.op.operands[0], size.dim)


@Bounded.model(DimLike)
class DimBounds(Bounded):
    op: DimLike

    def index(self, value: Value, facts: Facts) -> Term | None:
        facts.at_least(value, 0)
        return None if self.op.dimension is None else Size(self.op.source, self.op.dimension)
