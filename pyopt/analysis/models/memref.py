"""The memref dialect."""

from __future__ import annotations

from collections.abc import Hashable

from ...dialects import memref
from ...ir import Value
from ..interfaces import Addressed, Aliasing

Addressed.model(memref.Load, memref.Store)(Addressed)


@Aliasing.model(memref.ViewLike)
class View(Aliasing):
    op: memref.ViewLike

    def viewed(self, result: Value) -> Value | None:
        return None if result.index else self.op.operands[0]


@Aliasing.model(memref.AllocLike)
class Allocation(Aliasing):
    def is_fresh(self, result: Value) -> bool:
        return True


@Aliasing.model(memref.GetGlobal)
class Global(Aliasing):
    def global_name(self, result: Value) -> Hashable:
        return tuple(self.op.properties.values())
