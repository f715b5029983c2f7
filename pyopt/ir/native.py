"""Properties that MLIR keeps as plain numbers. Only bytecode tells them from attributes."""

from __future__ import annotations

from typing import Literal, TypeVar

from .constraints import Kind

V = TypeVar("V")


class Native(Kind[V]):
    """A kind whose values are a "bool", or whose attributes are an "i32", as flags' are.

    overflow = Property(Native(I32_ATTR, "i32"), default=0, key="overflowFlags")
    """

    def __init__(self, kind: Kind[V], stored_as: Literal["bool", "i32"]) -> None:
        vars(self).update(vars(kind))
        self.stored_as = stored_as
