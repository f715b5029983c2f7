"""What two versions of a function must agree on, and how closely.

`Counterparts` is all that a comparison knows of signatures and of results: how the old version's
inputs are passed to the new one, and what is compared afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...dialects import arith, bufferization, linalg, memref, ml_program
from ...dialects.func import FunctionLike
from ...ir import Op
from ...ir.attributes import FALSE, UNIT
from ...ir.symbols import symbol_name_of
from ...ir.types import TENSORS, RankedType, element_type
from ..elements import Array, epsilon, is_integer, widened
from ..errors import Unsupported, located
from ..functions import Outcome, needed_by
from ..lanes import scalar_of
from ..ops.common import constant_value
from ..ops.ml_program import initial_contents
from ..values import UNDEFINED, Tensor
from .printouts import printed_difference
from .signatures import Place, placements

_LENIENCE = 8  # How many times a rounding error, or a reduction's, two results may be apart.
LOOSEST = 0.05
_MODEST = 8  # Inputs up to this size are taken to make sums no larger than the results.


class Version:
    """A function, with everything that it needs. What its module lacks is looked up from `home`."""

    def __init__(self, function: FunctionLike, home: Op | None = None) -> None:
        self.function, self.home = function, home
        self.lowered: FunctionLike | None = None  # What runs in the function's place.
        self.symbols = needed_by(function, home)
        self.ops = [op for symbol in self.symbols for op in symbol.walk()]


class Tolerance(NamedTuple):
    slack: float  # The relative error that reordering the reductions could make.
    largest_input: float
    ignores_zero_signs: bool

    def accepts(self, old: Tensor, new: Tensor) -> Array:
        """Where the elements count as the same. NaNs are all alike."""
        a, b = widened(old.data), widened(new.data)
        if a.dtype.kind not in "fc":
            return np.asarray(a == b)
        errors = (epsilon(old.data.dtype), self.slack)
        relative, absolute = (min(_LENIENCE * error, LOOSEST) for error in errors)
        with np.errstate(all="ignore"):
            # A sum may cancel, so its error is measured against the numbers around it.
            magnitude = max(float(np.abs(a[np.isfinite(a) & ~old.mask]).max(initial=0)), 1)
            is_large = self.slack > 0 and self.largest_input > _MODEST
            if is_large:
                magnitude = max(magnitude, min(self.largest_input, 1e150) ** 2)
            close = (a == b) | (np.isnan(a) & np.isnan(b))
            close |= np.isfinite(a) & (abs(a - b) <= absolute * magnitude + relative * abs(a))
        if is_large:  # Whether a sum overflows depends on the order too.
            close |= ~(np.isfinite(a) & np.isfinite(b))
        if a.dtype.kind == "f" and not (self.slack or self.ignores_zero_signs):
            close &= (a != 0) | (b != 0) | (np.signbit(a) == np.signbit(b))
        return np.asarray(close)


def _may_lose_zero_signs(op: Op) -> bool:
    if isinstance(op, linalg.StructuredOp):
        has_floats = not all(is_integer(element_type(init.type)) for init in op.inits)
        return has_floats and "reduction" in op.iterator_types
    flags = getattr(op, "fastmath", None) or ()  # Several dialects have them.
    return "nsz" in flags or isinstance(op, arith.MaxNumF | arith.MinNumF)


class Counterparts:
    """Raises `Unsupported` if the versions cannot be given the same inputs.

    The new version must free all that it allocates if `forbids_leaks`, or if the old one does.
    """

    def __init__(self, before: Version, after: Version, forbids_leaks: bool = False) -> None:
        self.before, self.after = before, after
        if _was_lowered(before.function, after.function):
            after.function, after.lowered = before.function, after.function
        old, new = before.function.function_type, after.function.function_type
        self._placements = list(placements(old, new))  # Those that no trial has ruled out.
        if not self._placements:
            raise Unsupported(f"its type changed from {old} to {new}")
        self._ignores_zero_signs = any(map(_may_lose_zero_signs, before.ops + after.ops))
        self._forbids_leaks, self._frees = forbids_leaks, _manages_memory(before)

    def inputs_after(self, inputs: Sequence[Tensor], expected: Outcome | None) -> Sequence[Tensor]:
        """What the new version is passed, where the old one was passed `inputs`."""
        places, outputs = self._placements[0], []
        for argument in self.after.function.arguments[len(inputs) :]:
            result = places.index(Place("argument", [argument.index]))
            stated = argument.type.shape if isinstance(argument.type, RankedType) else ()
            shape = expected.results[result].shape if expected else [max(n, 0) for n in stated]
            outputs.append(Tensor.full(shape, UNDEFINED, scalar_of(argument.type)))
        return [*inputs, *outputs]

    def difference(self, inputs: Sequence[Tensor], expected: Outcome, found: Outcome) -> str | None:
        """The first. The new version may define what the old one left undefined."""
        for position in found.freed:
            if position not in expected.freed:
                return f"it now frees argument #{position}"
        slack = max(expected.machine.slack, found.machine.slack)
        largest = max(map(_largest_float, inputs), default=0) if slack else 0
        tolerance = Tolerance(slack, largest, self._ignores_zero_signs)
        outcomes = [_result_difference(p, expected, found, tolerance) for p in self._placements]
        if all(outcomes):
            return outcomes[0]
        self._placements = [p for p, differs in zip(self._placements, outcomes) if not differs]
        for what, old, new in self._observations(inputs, expected, found):
            if difference := _first_difference(old, new, tolerance):
                return f"{what}{difference}"
        printed = expected.machine.printed, found.machine.printed
        if difference := printed_difference(*printed, min(_LENIENCE * slack, LOOSEST)):
            return difference
        if self._forbids_leaks or (self._frees and not expected.leaks):
            for op in found.leaks:
                if "bufferization.manual_deallocation" not in op.attributes:
                    return located(f"it now leaks the buffer of a '{op.name}'", op.location)
        return None

    def _observations(
        self, inputs: Sequence[Tensor], expected: Outcome, found: Outcome
    ) -> Iterator[tuple[str, Tensor, Tensor]]:
        for position, contents in found.buffers.items():
            if position in expected.buffers:
                yield f"argument #{position}", expected.buffers[position], contents
            elif position < len(inputs) and _is_read_only(self.before.function, position):
                yield f"read-only argument #{position}", inputs[position], contents
        touched = [*expected.machine.globals, *found.machine.globals]
        for name in dict.fromkeys(map(symbol_name_of, touched)):
            old, new = _global(name, self.before, expected), _global(name, self.after, found)
            if old and new:
                yield f"@{name}", old, new


def _was_lowered(old: FunctionLike, new: FunctionLike) -> bool:
    if old.dialect == "llvm" or new.dialect != "llvm":
        return False
    from ..ops.llvm.boundary import is_lowering_of

    return is_lowering_of(new.function_type, old.function_type)


def _manages_memory(version: Version) -> bool:
    """Whether it frees buffers, and has no tensors that may yet need some."""
    frees = any(isinstance(op, memref.Dealloc | bufferization.Dealloc) for op in version.ops)
    return frees and not any(isinstance(t, TENSORS) for op in version.ops for t in op.result_types)


def _is_read_only(function: FunctionLike, position: int) -> bool:
    return function.argument_attributes(position).get("bufferization.writable") is FALSE


def _result_difference(
    places: Sequence[Place], expected: Outcome, found: Outcome, tolerance: Tolerance
) -> str | None:
    for result, (old, (kind, positions)) in enumerate(zip(expected.results, places)):
        values = dict(enumerate(found.results)) if kind == "result" else found.buffers
        differences = [
            _first_difference(old, values[i], tolerance) for i in positions if i in values
        ]
        if differences and all(differences):
            return f"result #{result}{differences[0]}"
    return None


def _global(name: str | None, version: Version, outcome: Outcome) -> Tensor | None:
    """What it holds after the run, which need not have touched it."""
    m = outcome.machine
    op = m.lookup(version.lowered or version.function, name or "")
    if op is not None and op in m.globals:
        return m.globals[op].snapshot()
    if not isinstance(op, memref.Global):
        return initial_contents(m, op) if isinstance(op, ml_program.Global) else None
    initial = op.properties.get("initial_value", UNIT)
    return None if initial is UNIT else constant_value(m, initial, op.type)


def _largest_float(tensor: Tensor) -> float:
    data = widened(tensor.data)
    return float(np.abs(data[np.isfinite(data)]).max(initial=0)) if data.dtype.kind in "fc" else 0


def _first_difference(old: Tensor, new: Tensor, tolerance: Tolerance) -> str | None:
    if old.is_undefined:
        return None
    if old.shape != new.shape:
        return f" had shape {list(old.shape)} and now has {list(new.shape)}"
    if new.undefined is None and old.data.tobytes() == new.data.tobytes():
        return None
    differs = ~old.mask & (new.mask | ~tolerance.accepts(old, new))
    if not differs.any():
        return None
    index = [int(i) for i in np.unravel_index(differs.argmax(), differs.shape)]
    return f"{index or ''} was {shown(old, index)} and is now {shown(new, index)}"


def shown(tensor: Tensor, index: Sequence[int] = ()) -> str:
    return "undefined" if tensor.mask[tuple(index)] else str(tensor.data[tuple(index)])
