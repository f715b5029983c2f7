"""What two versions of a function must agree on, and how closely.

`Counterparts` is all that a comparison knows of signatures and of results: how the old version's
inputs are passed to the new one, and what is compared afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..dialects import arith, linalg, memref
from ..dialects.func import Func
from ..ir import Op
from ..ir.attributes import UNIT
from ..ir.symbols import symbol_name_of
from ..ir.types import compatible_shapes, element_type
from .elements import Array, epsilon, is_integer, widened
from .errors import Unsupported
from .functions import Outcome, needed_by
from .ops.common import constant_value
from .values import Tensor

_LENIENCE = 8  # How many times a rounding error, or a reduction's, two results may be apart.
_LOOSEST = 0.05
_MODEST = 8  # Inputs up to this size are taken to make sums no larger than the results.


class Version:
    """A function, with everything that it needs. What its module lacks is looked up from `home`."""

    def __init__(self, function: Func, home: Op | None = None) -> None:
        self.function, self.home = function, home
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
        relative, absolute = (min(_LENIENCE * error, _LOOSEST) for error in errors)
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
    flags = getattr(op, "fastmath", None) or ()
    return "nsz" in flags or isinstance(op, arith.MaxNumF | arith.MinNumF)


class Counterparts:
    """Raises `Unsupported` if the versions cannot be given the same inputs."""

    def __init__(self, before: Version, after: Version) -> None:
        self.before, self.after = before, after
        old, new = before.function.function_type, after.function.function_type
        # Tensors may have become buffers, and sizes more or less static.
        if (len(old.inputs), len(old.results)) != (len(new.inputs), len(new.results)) or not all(
            element_type(a) is element_type(b) and compatible_shapes(a, b)
            for a, b in zip(old.inputs + old.results, new.inputs + new.results)
        ):
            raise Unsupported(f"its type changed from {old} to {new}")
        self._ignores_zero_signs = any(map(_may_lose_zero_signs, before.ops + after.ops))

    def inputs_after(self, inputs: Sequence[Tensor], expected: Outcome | None) -> Sequence[Tensor]:
        """What the new version is passed, where the old one was passed `inputs`."""
        return inputs

    def difference(self, inputs: Sequence[Tensor], expected: Outcome, found: Outcome) -> str | None:
        """The first. The new version may define what the old one left undefined."""
        for position in found.freed:
            if position in expected.buffers:
                return f"it now frees argument #{position}"
        slack = max(expected.machine.slack, found.machine.slack)
        largest = max(map(_largest_float, inputs), default=0) if slack else 0
        tolerance = Tolerance(slack, largest, self._ignores_zero_signs)
        for what, old, new in self._observations(expected, found):
            if difference := _first_difference(old, new, tolerance):
                return f"{what}{difference}"
        return None

    def _observations(
        self, expected: Outcome, found: Outcome
    ) -> Iterator[tuple[str, Tensor, Tensor]]:
        for position, pair in enumerate(zip(expected.results, found.results)):
            yield f"result #{position}", *pair
        for position, contents in expected.buffers.items():
            if position in found.buffers:
                yield f"argument #{position}", contents, found.buffers[position]
        touched = [*expected.machine.globals, *found.machine.globals]
        for name in dict.fromkeys(map(symbol_name_of, touched)):
            old, new = _global(name, self.before, expected), _global(name, self.after, found)
            if old and new:
                yield f"@{name}", old, new


def _global(name: str | None, version: Version, outcome: Outcome) -> Tensor | None:
    """What it holds after the run, which need not have touched it."""
    m = outcome.machine
    op = m.lookup(version.function, name or "")
    if not isinstance(op, memref.Global):
        return None
    if op in m.globals:
        return m.globals[op].snapshot()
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
