"""How a step fails. A plain `Diagnostic` is definite: it ends the script wherever it is raised."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Diagnostic, Op
from pyopt.rewrite import Declined


class Silenceable(Diagnostic):
    """A failure that leaves the payload valid, and that `failures(suppress)` ignores."""

    earlier: Sequence[Diagnostic] = ()  # The same step's failures on other targets.

    def __init__(self, step: Op, message: str) -> None:
        super().__init__(message, step.location, op=step)


def refusal(step: Op, target: Op, declined: Declined) -> Silenceable:
    """What to raise when a transformation declines."""
    failure = Silenceable(step, f"{step.name} failed to apply: {declined.reason}")
    return failure.note("when applied to this op", target.location)
