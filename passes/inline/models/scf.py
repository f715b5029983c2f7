"""Of the ops of scf, one may hold several blocks."""

from __future__ import annotations

from pyopt.dialects import scf

from ..inlinable import Inlinable


@Inlinable.model(scf.ExecuteRegion)
class ExecuteRegion(Inlinable):
    holds_branches = True
