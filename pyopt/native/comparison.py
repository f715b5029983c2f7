"""Comparing two versions of a function as native code, when they are too long to interpret.

Nothing watches a native run, so two that disagree prove nothing yet. That is a difference only if
the old version is defined on those inputs, and if rounding cannot account for it.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import prod, sqrt
from time import thread_time
from typing import NamedTuple

import numpy as np

from ..dialects import memref
from ..dialects.builtin import Module
from ..dialects.func import FunctionLike
from ..interpreter.compare.observations import LOOSEST, Counterparts, Version
from ..interpreter.compare.trials import Difference, Limits
from ..interpreter.elements import Array, epsilon, widened
from ..interpreter.errors import OverBudget, Stopped, Trap, Unsupported, located
from ..interpreter.functions import Outcome, execute, find_entry, to_array
from ..interpreter.inputs import Inputs, InputSearch, Style, Values, fingerprint
from ..interpreter.lanes import scalar_of
from ..interpreter.machine import Machine
from ..interpreter.values import Tensor
from ..ir import Diagnostic, Type
from ..ir.types import ComplexType, FloatType, element_type
from .hazards import may_be_undefined, may_not_end, may_round_otherwise, terms_of, trips_of
from .isolation import Call, Crash, call_in_child
from .program import Program

_VALUES: Sequence[Values] = ("ordinary", "halves", "positive")
_TRIPS_PER_SECOND = 1e10  # No processor runs more.
_BRIEFLY = 1 / 15  # The share of the budget for a function that may never end.


class _Run(NamedTuple):
    call: Call
    witness: _Side  # The earliest version that is known to give these results.


class _Side:
    """A version in a module of its own, which outlasts the next pass, and its runs so far."""

    def __init__(self, version: Version) -> None:
        self.module = Module()
        for symbol in version.symbols:
            self.module.regions[0].entry.append(symbol.clone())
        self.function = find_entry(self.module, version.function.sym_name)
        self.text, self.ops = str(self.module), self.module.walk()[1:]
        self.runs: dict[int, _Run] = {}  # By the fingerprint of the inputs.
        self._program: Program | None = None

    def run(self, inputs: Sequence[Tensor], seconds: float) -> _Run:
        if (key := fingerprint(inputs)) not in self.runs:
            self._program = self._program or self._lowered()
            arrays = map(to_array, inputs, self.function.function_type.inputs)
            call = call_in_child(self._program, [*map(np.asarray, arrays)], seconds)
            self.runs[key] = _Run(call, self)
        return self.runs[key]

    def _lowered(self) -> Program:
        for op in self.ops:
            if isinstance(op, FunctionLike) and op.is_external:  # It might do anything at all.
                raise Unsupported(f"cannot call @{op.sym_name}, which has no body")
        try:
            return Program(self.function)
        except Diagnostic as refusal:
            raise Unsupported(refusal.message, refusal.location) from None


class NativeTrials:
    """A `Fallback`. It keeps each function's new version, which the next pass finds as its old."""

    def __init__(self) -> None:
        self._latest: dict[str, _Side] = {}

    def __call__(self, pair: Counterparts, limits: Limits, seed: int) -> int:
        if pair.after.lowered:
            raise Unsupported("cannot pass the arguments of a lowered function")
        if limits.forbids_leaks:
            raise Unsupported("leaks cannot be seen")
        old = self._side(pair.before)
        bench = _Bench(pair, old, self._side(pair.after), limits)
        passed, obstacle = 0, None
        for inputs in bench.inputs(seed):
            try:
                bench.run(inputs)
                passed += 1
            except Stopped as stop:
                obstacle = obstacle or stop
                if isinstance(stop, _Unproved):
                    raise
                if not isinstance(stop, Trap):
                    break
            if passed == (2 if limits.is_thorough else 1):
                break
        if obstacle and not passed:
            raise obstacle
        return passed

    def _side(self, version: Version) -> _Side:
        side, name = _Side(version), version.function.sym_name
        if name not in self._latest or self._latest[name].text != side.text:
            self._latest[name] = side
        return self._latest[name]


class _Unproved(Stopped):
    """The runs disagree, but the old version may be to blame."""


class _Bench:
    def __init__(self, pair: Counterparts, old: _Side, new: _Side, limits: Limits) -> None:
        self.pair, self.old, self.new, self.limits = pair, old, new, limits
        self.deadline = _processor_time() + limits.seconds
        ops = old.ops + new.ops
        self.terms = max(map(terms_of, ops))
        self.rounds_freely = any(map(may_round_otherwise, ops))
        types = {element_type(value.type) for op in ops for value in op.results}
        self.epsilon = max(map(_epsilon_of, types), default=0)
        trips = max(prod(map(trips_of, (op, *op.ancestors()))) for op in ops if op.regions)
        self.may_not_end = any(map(may_not_end, ops)) or trips > _TRIPS_PER_SECOND * limits.seconds

    def inputs(self, seed: int) -> Iterator[Inputs]:
        for values in _VALUES:
            search = InputSearch(self.old.function, Style("uneven", values), seed)
            yield search.plausible(self.limits.of_one_run())

    def run(self, inputs: Inputs) -> None:
        """Raises a `Difference`, or else what kept the trial from counting."""
        first = self._run(self.old, inputs)
        expected = self._outcome(self.old, first.call, inputs, is_expected=True)
        passed = self.pair.inputs_after(inputs, expected)
        try:
            second = self._run(self.new, passed)
        except Trap as trap:
            if isinstance(trap, Crash) and self.new.module.walk(memref.Alloca):
                raise _Unproved(f"it now {trap.message}, perhaps for lack of stack") from None
            self._require_defined(first.witness, inputs, f"it now fails: {trap.message}")
            raise Difference(f"it now fails: {trap.message}", inputs) from None
        found = self._outcome(self.new, second.call, inputs)
        if difference := self.pair.difference(inputs, expected, found):
            self._require_defined(first.witness, inputs, difference)
            self._require_stable(inputs, expected, difference)
            raise Difference(difference, inputs)
        if expected.is_undefined:
            raise Trap("its results are not finite")
        if self.old.function.function_type is self.new.function.function_type:
            self.new.runs[fingerprint(passed)] = second._replace(witness=first.witness)

    def _run(self, side: _Side, inputs: Sequence[Tensor]) -> _Run:
        seconds = self.deadline - _processor_time()
        if seconds <= 0:
            raise OverBudget("takes longer than its budget")
        most = self.limits.seconds * (_BRIEFLY if self.may_not_end else 1 / 2)
        return side.run(inputs, min(seconds, most))

    def _outcome(
        self, side: _Side, call: Call, inputs: Inputs, is_expected: bool = False
    ) -> Outcome:
        """As the interpreter would give it, if it had taken every float sum as regroupable."""
        m, type = Machine(), side.function.function_type
        largest = max([1, *[array.size for array in call.results], *[t.data.size for t in inputs]])
        m.printed = call.printed
        m.slack = self.epsilon * max(self.terms, sqrt(largest)) if self.rounds_freely else 0

        def tensor(array: Array, type: Type) -> Tensor:
            data = Tensor.from_array(array, scalar_of(type)).data
            # Whether a sum overflows depends on its order.
            is_excused = is_expected and widened(data).dtype.kind in "fc"
            return Tensor(data, ~np.isfinite(widened(data)) if is_excused else None)

        buffers = {i: tensor(array, type.inputs[i]) for i, array in call.buffers.items()}
        return Outcome([*map(tensor, call.results, type.results)], buffers, m)

    def _require_defined(self, witness: _Side, inputs: Inputs, difference: str) -> None:
        """By its text, or else by interpreting it, for it may be the shorter of the two."""
        if (hazard := next(filter(may_be_undefined, witness.ops), None)) is None:
            return
        budget = self.limits._replace(seconds=self.deadline - _processor_time()).of_one_run()
        with suppress(Stopped):
            outcome = execute(witness.function, inputs, budget)
            tensors = [*outcome.results, *outcome.buffers.values()]
            if not outcome.machine.doubt and not any(each.mask.any() for each in tensors):
                return
        doubt = located(f"'{hazard.name}' may be undefined", hazard.location)
        raise _Unproved(f"{difference}, but {doubt}")

    def _require_stable(self, inputs: Inputs, expected: Outcome, difference: str) -> None:
        """The old version must agree with itself on inputs that are one rounding error away."""
        if not self.epsilon:
            return
        if self.terms > 1 and self.terms * self.epsilon > LOOSEST:
            raise _Unproved(f"{difference}, but the order of so long a sum may account for that")
        nearby = [*map(_nudged, inputs)]
        again = self._outcome(self.old, self._run(self.old, nearby).call, inputs)
        itself = Counterparts(self.pair.before, self.pair.before)
        if itself.difference(inputs, expected, again):
            raise Trap(f"{difference}, but a rounding error changes its results too")


def _epsilon_of(type: Type) -> float:
    real = type.element if isinstance(type, ComplexType) else type
    return 2.0**-real.format.fraction_bits if isinstance(real, FloatType) else 0


def _nudged(tensor: Tensor) -> Tensor:
    data = tensor.data
    if widened(data).dtype.kind not in "fc":
        return tensor
    signs = np.random.default_rng(0).choice([-1, 1], data.shape)
    return Tensor((widened(data) * (1 + signs * epsilon(data.dtype))).astype(data.dtype))


def _processor_time() -> float:
    """That of the children too."""
    times = os.times()
    return thread_time() + times.children_user + times.children_system
