"""What tensors and buffers share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...dialects.shaped import CastLike, DimLike
from ...dialects.shaped.sizes import Size, SizedResults
from ...ir import Value
from ...ir.types import DYNAMIC, RankedType
from ..interfaces import Aliasing, Bounded, Partial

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


@Partial.model(CastLike)
class CastPromise(Partial):
    """A cast that makes a size static promises that size to everything after it."""

    @property
    def is_defined(self) -> bool:
        from ..bounds import compare

        source, type = self.op.operands[0], self.op.results[0].type
        return not isinstance(type, RankedType) or (
            isinstance(source.type, RankedType)
            and all(
                size in (DYNAMIC, source.type.shape[dim]) or compare(Size(source, dim), "==", size)
                for dim, size in enumerate(type.shape)
            )
        )


@Bounded.model(DimLike)
class DimBounds(Bounded):
    op: DimLike

    def index(self, value: Value, facts: Facts) -> Term | None:
        facts.at_least(value, 0)
        return None if self.op.dimension is None else Size(self.op.source, self.op.dimension)
