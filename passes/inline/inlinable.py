"""What the inliner asks of the ops that it moves, and of the op that it moves them into."""

from __future__ import annotations

from pyopt.analysis.interfaces import Call
from pyopt.ir import Op, Region
from pyopt.ir.models import Interface
from pyopt.ir.traits import SYMBOL_TABLE, UNREGISTERED


class Inlinable(Interface, models="pyopt.passes.inline.models"):
    """Every op has these answers, unless a model gives others."""

    op: Op
    holds_branches = False  # Whether its regions may be given further blocks.

    @property
    def is_refused(self) -> bool:
        """Whether this call or function asks not to be inlined."""
        return False

    @property
    def is_understood(self) -> bool:
        """Whether the op, and what is put inside it, means the same wherever it is."""
        return not self.op.traits & (UNREGISTERED | SYMBOL_TABLE)

    def why_not_move(self, call: Call, body: Region) -> str | None:
        """Why this op of a callee's body cannot stand where the call does."""
        return None

    def why_not_host(self, body: Region) -> str | None:
        """Why the body cannot replace a call directly inside this op."""
        return None

    def settle(self) -> None:
        """Adapts the op to the place that it has been inlined into."""


Inlinable.model(Op)(Inlinable)


def inlinable(op: Op) -> Inlinable:
    model = Inlinable.of(op)
    assert model is not None
    return model
