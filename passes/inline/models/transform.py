"""A step of a script means something only where it stands."""

from __future__ import annotations

from ..inlinable import Inlinable


@Inlinable.model("transform")
class Step(Inlinable):
    @property
    def is_understood(self) -> bool:
        return False
