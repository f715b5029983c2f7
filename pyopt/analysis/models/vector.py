"""The vector dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...dialects import vector
from ...ir import Value
from ..interfaces import Addressed, Aliasing, Bounded

if TYPE_CHECKING:
    from ..bounds import Facts


@Bounded.model(vector.VScale)
class ScaleBounds(Bounded):
    def index(self, value: Value, facts: Facts) -> None:
        facts.at_least(value, 1)


@Aliasing.model(vector.TypeCast)
class Regrouping(Aliasing):
    op: vector.TypeCast

    def viewed(self, result: Value) -> Value:
        return self.op.source


@Addressed.model(vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore)
@Addressed.model(vector.ExpandLoad, vector.CompressStore)
class Lanes(Addressed):
    op: vector.Access

    @property
    def extents(self) -> Sequence[int] | None:
        type = self.op.vector.type
        return None if type.is_scalable else type.shape


@Addressed.model(vector.Transfer)
class Chunk(Addressed):
    op: vector.Transfer

    @property
    def extents(self) -> Sequence[int] | None:
        return None if self.op.vector.type.is_scalable else self.op.chunk
