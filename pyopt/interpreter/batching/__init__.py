"""Long loops: running their iterations together, or seeing early that they would take too long."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any

from ...ir import Block, Op
from ...ir.interfaces import LoopLike
from ..errors import Trap
from ..machine import UNLIMITED, Budget, Machine, Semantics
from .forecasts import Forecasts
from .nests import Nests, note_reductions
from .spans import Unbatchable, spans, trip_count


class BatchingMachine(Machine):
    """Gives the results of a plain `Machine`, sooner."""

    def __init__(self, budget: Budget = UNLIMITED, home: Op | None = None) -> None:
        super().__init__(budget, home)
        self._forecasts = Forecasts(self)
        self._nests = Nests(self, self._forecasts)

    def run_loop(self, op: LoopLike, one_by_one: Semantics) -> Any:
        try:
            trips = prod(int(trip_count(*span)) for span in spans(op, self))
        except (Unbatchable, Trap):
            return one_by_one(self, op)
        note_reductions(self, op, trips)
        with suppress(Unbatchable):
            return self._nests.run(op, trips)
        with self._forecasts.counting(op, trips):
            return one_by_one(self, op)

    def run_block(self, block: Block, arguments: Sequence[Any] = ()) -> Op:
        self._forecasts.enter(block)
        return super().run_block(block, arguments)
