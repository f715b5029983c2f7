"""Seeing from a loop's first iterations that the run will go over its budget."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ...ir import Block, Op
from ..machine import Machine

_SAMPLE = 1 / 128  # A loop is forecast once it has used this much of the budget.


class _Progress:
    def __init__(self, m: Machine, rounds: int, outer: _Progress | None) -> None:
        self.rounds, self.outer = rounds, outer
        self.first_step, self.first_work = m.steps, m.work
        self.begun = 0

    @property
    def repeats(self) -> int:
        """How often the loops directly around it have yet to run it, this time included."""
        outer = self.outer
        return (outer.rounds - outer.begun + 1) * outer.repeats if outer else 1


class Forecasts:
    def __init__(self, m: Machine) -> None:
        self.m = m
        self._running: dict[Block | None, _Progress] = {}  # By body.

    @contextmanager
    def counting(self, loop: Op, rounds: int) -> Iterator[None]:
        """For a loop whose body is about to be entered that many times."""
        body = loop.regions[0].entry
        self._running[body] = _Progress(self.m, rounds, self._running.get(loop.parent))
        try:
            yield
        finally:
            self._running.pop(body, None)

    def enter(self, block: Block) -> None:
        """Raises `OverBudget` if this is the body of a loop that cannot finish."""
        m, loop = self.m, self._running.get(block)
        if loop is None:
            return
        steps, work = m.steps - loop.first_step, m.work - loop.first_work
        if loop.begun > 1 and (steps > _SAMPLE * m.budget.steps or work > _SAMPLE * m.budget.work):
            factor = min(loop.rounds * loop.repeats, 2**63) / loop.begun / m.budget.overrun
            m.foresee(steps * factor, work * factor)
        loop.begun += 1
