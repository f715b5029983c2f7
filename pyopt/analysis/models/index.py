"""The index dialect, whose ops are bounded as their twins in arith are."""

from __future__ import annotations

from ...dialects import index
from ...ir import Op
from ..interfaces import Bounded
from .arith import BinaryBounds


@Bounded.model(index.Add, index.Sub, index.Mul, index.FloorDivS, index.CeilDivS)
@Bounded.model(index.MinS, index.MaxS)
class TwinBounds(BinaryBounds):
    op: index.Binary

    @property
    def kind(self) -> type[Op]:
        return self.op.twin
