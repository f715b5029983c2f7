"""The vector dialect."""

from __future__ import annotations

from collections.abc import Sequence

from ...dialects import vector
from ..interfaces import Addressed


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
