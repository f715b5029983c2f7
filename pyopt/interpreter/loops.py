"""Long loops: running their iterations together, or seeing early that they would take too long."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any

from ..ir import Block, Op
from ..ir.interfaces import LoopLike
from .errors import Trap
from .machine import UNLIMITED, Budget, Machine, Semantics
from .nests import Nests, Unbatchable, note_reductions, spans, trip_count

_SAMPLE = 4000  # After this many steps of a loop, the cost of the rest of it is forecast.
_DOUBT = 4  # How many times too high a forecast may be.


class _Progress:
    """A loop that is running one iteration at a time."""

    def __init__(self, trips: int, first_step: int, outer: _Progress | None) -> None:
        self.trips, self.first_step, self.outer = trips, first_step, outer
        self.begun = 0

    @property
    def repeats(self) -> int:
        """How often the loops directly around it have yet to run it, this time included."""
        outer = self.outer
        return (outer.trips - outer.begun + 1) * outer.repeats if outer else 1


class BatchingMachine(Machine):
    """Gives the results of a plain `Machine`, sooner."""

    def __init__(self, budget: Budget = UNLIMITED, home: Op | None = None) -> None:
        super().__init__(budget, home)
        self._nests = Nests(self)
        self._running: dict[Block | None, _Progress] = {}  # By body.

    def run_loop(self, op: LoopLike, one_by_one: Semantics) -> Any:
        try:
            trips = prod(int(trip_count(*span)) for span in spans(op, self))
        except (Unbatchable, Trap):
            return one_by_one(self, op)
        note_reductions(self, op, trips)
        with suppress(Unbatchable):
            return self._nests.run(op, trips)
        body = op.regions[0].entry
        self._running[body] = _Progress(trips, self.steps, self._running.get(op.parent))
        results = one_by_one(self, op)
        self._running.pop(body, None)
        return results

    def run_block(self, block: Block, arguments: Sequence[Any] = ()) -> Op:
        if loop := self._running.get(block):
            spent = self.steps - loop.first_step
            if spent > _SAMPLE and loop.begun > 1:
                self.foresee(spent / loop.begun * loop.trips * loop.repeats / _DOUBT)
            loop.begun += 1
        return super().run_block(block, arguments)
