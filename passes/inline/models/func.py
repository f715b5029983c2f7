"""Functions and calls may be marked `no_inline`."""

from __future__ import annotations

from pyopt.dialects import func

from ..inlinable import Inlinable


@Inlinable.model(func.Func, func.Call)
class Marked(Inlinable):
    op: func.Func | func.Call
    holds_branches = True

    @property
    def is_refused(self) -> bool:
        return self.op.no_inline
