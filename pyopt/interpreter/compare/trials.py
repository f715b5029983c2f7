"""One trial: running both versions of a function on the same inputs, and counting the cost."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import thread_time
from typing import NamedTuple

from ...dialects import cf
from ...ir.types import RankedType
from ..batching import BatchingMachine
from ..errors import OverBudget, Trap, UndefinedUse, Unsupported, explained
from ..functions import Outcome, execute_on
from ..inputs import Inputs, dimensions
from ..machine import Budget
from ..values import Tensor
from .coverage import Coverage, Trace
from .observations import Counterparts, Version

DEFAULT_SECONDS = 30.0
_RUN = Budget(steps=500_000, elements=2**24, work=2**29)

# Effort is counted, not timed, so that a verdict is the same on any machine. Its unit is a step.
_PER_RUN, _PER_ARRAY_STEP, _WORK_PER_STEP = 15, 6, 1000


class Limits(NamedTuple):
    """How hard the check of one function tries."""

    seconds: float = DEFAULT_SECONDS  # Of processor time.
    is_thorough: bool = True  # Whether it goes on for a while with nothing left to cover.
    forbids_leaks: bool = False  # Whether the new version must free all that it does not return.
    fallback: Fallback | None = None
    is_too_long: bool = False  # Whether the old version is known to need the fallback.

    @property
    def scale(self) -> float:
        """By how much the counted limits grow with the seconds."""
        return max(self.seconds / DEFAULT_SECONDS, 1)

    def of_one_run(self) -> Budget:
        steps, elements, work = (int(limit * self.scale) for limit in _RUN[:3])
        budget = Budget(steps, min(elements, 4 * _RUN.elements), work, thread_time() + self.seconds)
        return budget._replace(overrun=1) if self.fallback else budget  # Which is sooner done.


# Compares versions that are too long to interpret, given a seed, and says how many trials passed.
# It raises a `Difference`, or else what kept every trial from counting.
Fallback = Callable[[Counterparts, Limits, int], int]


class Difference(Exception):
    def __init__(self, description: str, inputs: Inputs) -> None:
        self.description, self.inputs = description, inputs


class Trial(NamedTuple):
    inputs: Inputs
    trace: Trace


class Bench:
    """Runs trials. `progress` hears the number of each."""

    def __init__(self, pair: Counterparts, limits: Limits, progress: Callable[[int], None]) -> None:
        self.pair, self.progress = pair, progress
        self.coverage = Coverage(pair.before.ops + pair.after.ops)
        self.budget = limits.of_one_run()
        old, new = pair.before.function, pair.after.function
        takes_the_same = len(old.arguments) == len(new.arguments)
        self._may_fall_back = limits.fallback and takes_the_same and not dimensions(old)
        self.effort = 0.0
        self.passed = 0
        self.has_evidence = False  # Whether a trial has passed that was not on empty tensors.
        self.reorders = False  # Whether a run has had a float reduction.
        self.leads: list[Trial] = []  # Those that got somewhere new, even if they then failed.

    @property
    def is_late(self) -> bool:
        return thread_time() > self.budget.deadline

    def run(self, inputs: Inputs) -> Trial:
        """Raises a `Difference`, or else what kept the trial from counting."""
        self.progress(self.passed + 1)
        trial = Trial(inputs, self.coverage.begin())
        try:
            self._compare(inputs)
        finally:
            if not self.leads or self.coverage.is_new(trial.trace):
                self.leads.append(trial)
        self.coverage.add(trial.trace)
        self.passed += 1
        self.has_evidence |= not self._is_emptied(inputs)
        return trial

    def _is_emptied(self, inputs: Inputs) -> bool:
        types = self.pair.before.function.function_type.inputs
        shapes = [type.shape if isinstance(type, RankedType) else () for type in types]
        return any(0 in tensor.shape and 0 not in shape for tensor, shape in zip(inputs, shapes))

    def _compare(self, inputs: Inputs) -> None:
        early = self._run_new_version_first(inputs)
        try:
            expected = self._execute(self.pair.before, inputs)
        except Trap as trap:
            if isinstance(trap.op, cf.Assert) and not isinstance(trap, UndefinedUse):
                self._require_failure(inputs, trap)
            raise
        try:
            passed = self.pair.inputs_after(inputs, expected)
            found = early or self._execute(self.pair.after, passed)
        except Trap as trap:
            difference: str | None = f"it now fails: {explained(trap)}"
        else:
            difference = self.pair.difference(inputs, expected, found)
        if difference and expected.machine.doubt:
            raise Trap(expected.machine.doubt)
        if difference:
            raise Difference(difference, inputs)
        if expected.is_undefined:
            raise Trap("its results are undefined")
        if not self.passed:
            self._tighten(max(expected.machine.steps, found.machine.steps))

    def _run_new_version_first(self, inputs: Inputs) -> Outcome | None:
        """It tends to be the longer one. If it needs the fallback, the old one's run is wasted."""
        if self._may_fall_back and not self.leads:
            with suppress(Trap, Unsupported):  # Those count only if the old version runs.
                return self._execute(self.pair.after, inputs)
        return None

    def _require_failure(self, inputs: Inputs, assertion: Trap) -> None:
        """Unlike the other traps, a failed assertion is behaviour that must be kept."""
        try:
            self._execute(self.pair.after, self.pair.inputs_after(inputs, None))
        except Trap:
            self.coverage.add(self.coverage.trace)
        else:
            raise Difference(f"it no longer fails: {explained(assertion)}", inputs)

    def _tighten(self, steps: int) -> None:
        """Once one trial has run, a much longer one is not worth waiting for."""
        self.budget = self.budget._replace(steps=min(20_000 + 4 * steps, self.budget.steps))

    def _execute(self, version: Version, inputs: Sequence[Tensor]) -> Outcome:
        if self.is_late:
            raise OverBudget("takes longer than its budget")
        m = BatchingMachine(self.budget, version.home)
        m.is_compared = True
        m.probes, m.reached = self.coverage.probes, self.coverage.trace.reached
        try:
            return execute_on(m, version.function, inputs, version.lowered)
        finally:
            work = min(m.work, self.budget.work) + sum(tensor.data.size for tensor in inputs)
            steps = min(m.steps, self.budget.steps) + _PER_ARRAY_STEP * m.array_steps
            self.effort += _PER_RUN + steps + work / _WORK_PER_STEP
            self.reorders |= m.slack > 0
