"""Whether two versions of a function compute the same, on generated inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..dialects.func import Func
from ..ir import Op, Type
from ..ir.symbols import symbol_name_of
from ..ir.types import RankedType, ShapedType, compatible_shapes, element_type
from ..recursion import deep_recursion
from .elements import Array, epsilon, widened
from .errors import OverBudget, Stopped, Trap, Unsupported
from .functions import Outcome, execute, find_entry, functions_in, to_array
from .inputs import STYLES, InputSearch, tile_sizes
from .machine import Budget
from .values import Tensor

BUDGET = Budget(steps=500_000, elements=2**24, work=2**29)  # Of one run.
_LENIENCE = 8  # How many times a rounding error, or a reduction's, two results may be apart.
_LOOSEST = 0.05


class Verdict(NamedTuple):
    function: str
    status: Literal["same", "different", "unchecked"]
    detail: str  # The difference, or why nothing could be checked, or how much was.
    inputs: Sequence[Array] = ()  # Those that show the difference.

    def __str__(self) -> str:
        words = {"same": "same results", "different": "results differ", "unchecked": "not checked"}
        return f"@{self.function}: {words[self.status]}: {self.detail}"


@deep_recursion()
def compare(before: Op, after: Op, *, entry: str | None = None, seed: int = 0) -> list[Verdict]:
    """A verdict for each function that both modules define, or for `entry` alone."""
    if entry is not None:
        old, new = find_entry(before, entry), find_entry(after, entry)
        return [compare_functions(old.sym_name, old, new, seed)]
    newer = functions_in(after)
    return [
        compare_functions(name, old, newer[name], seed)
        for name, old in functions_in(before).items()
        if name in newer
    ]


def compare_functions(
    name: str, before: Func, after: Func, seed: int = 0, home: Op | None = None
) -> Verdict:
    """`after` may define what `before` leaves undefined, but not the reverse."""
    if not _signatures_match(before, after):
        detail = f"its type changed from {before.function_type} to {after.function_type}"
        return Verdict(name, "unchecked", detail)
    tiles = tile_sizes([before, after])
    trials, steps, work, reorders = 0, 0, 0, False
    obstacle: Stopped | None = None
    for number, style in enumerate(STYLES if before.arguments else STYLES[:1]):
        if style.values == "extreme" and reorders:
            continue  # With huge terms, a reordered sum may rightly be anything.
        # Once one trial has run, a much longer one is not worth waiting for.
        budget = BUDGET._replace(steps=min(20_000 + 2 * steps, BUDGET.steps)) if trials else BUDGET
        try:
            search = InputSearch(before, style, seed * len(STYLES) + number, tiles)
            inputs, expected = search.run(budget, home)
            difference, found = _try_after(after, inputs, expected, budget)
            _require_evidence(expected, difference)
        except Stopped as stop:
            obstacle = obstacle or stop
            if isinstance(stop, Unsupported) or (isinstance(stop, OverBudget) and not trials):
                break
            continue
        if difference:
            types = before.function_type.inputs
            shapes = ", ".join(map(_described, inputs, types))
            detail = f"on inputs ({shapes}), {difference}" if inputs else difference
            return Verdict(name, "different", detail, list(map(to_array, inputs, types)))
        trials += 1
        for outcome in filter(None, (expected, found)):
            steps, work = steps + outcome.machine.steps, work + outcome.machine.work
            reorders |= outcome.machine.slack > 0
        if steps > BUDGET.steps or work > BUDGET.work:
            break
    if trials:
        return Verdict(name, "same", f"{trials} trial{'s' * (trials > 1)}")
    assert obstacle is not None
    return Verdict(name, "unchecked", _explained(obstacle))


def _signatures_match(before: Func, after: Func) -> bool:
    """Tensors may have become buffers, and sizes more or less static."""
    old, new = before.function_type, after.function_type
    return (len(old.inputs), len(old.results)) == (len(new.inputs), len(new.results)) and all(
        element_type(a) is element_type(b) and compatible_shapes(a, b)
        for a, b in zip(old.inputs + old.results, new.inputs + new.results)
    )


def _try_after(
    after: Func, inputs: Sequence[Tensor], expected: Outcome, budget: Budget
) -> tuple[str | None, Outcome | None]:
    try:
        found = execute(after, inputs, budget)
    except Trap as trap:
        return f"it now fails: {_explained(trap)}", None
    slack = max(expected.machine.slack, found.machine.slack)
    for what, old, new in _observations(expected, found):
        if difference := _first_difference(old, new, slack):
            return f"{what}{difference}", found
    return None, found


def _require_evidence(expected: Outcome, difference: str | None) -> None:
    """Raises if the trial shows neither a difference nor an agreement."""
    if difference and expected.machine.doubt:
        raise Trap(expected.machine.doubt)
    if not difference and expected.is_undefined:
        raise Trap("its results are undefined")


def _observations(before: Outcome, after: Outcome) -> Iterator[tuple[str, Tensor, Tensor]]:
    for position, pair in enumerate(zip(before.results, after.results)):
        yield f"result #{position}", *pair
    for position, contents in before.buffers.items():
        if position in after.buffers:
            yield f"argument #{position}", contents, after.buffers[position]
    newer = {symbol_name_of(op): buffer for op, buffer in after.machine.globals.items()}
    for op, buffer in before.machine.globals.items():
        if (name := symbol_name_of(op)) in newer:
            yield f"@{name}", buffer.snapshot(), newer[name].snapshot()


def _first_difference(old: Tensor, new: Tensor, slack: float) -> str | None:
    if old.is_undefined:
        return None
    if old.shape != new.shape:
        return f" had shape {list(old.shape)} and now has {list(new.shape)}"
    differs = ~old.mask & (new.mask | ~_close(old, new, slack))
    if not differs.any():
        return None
    index = [int(i) for i in np.unravel_index(differs.argmax(), differs.shape)]
    return f"{index or ''} was {_shown(old, index)} and is now {_shown(new, index)}"


def _close(old: Tensor, new: Tensor, slack: float) -> Array:
    """NaNs are all alike, and so are the zeros, whose sign a reordered sum may change."""
    a, b = widened(old.data), widened(new.data)
    if a.dtype.kind not in "fc":
        return np.asarray(a == b)
    rounding = epsilon(old.data.dtype)
    with np.errstate(all="ignore"):
        # A sum may cancel, so its error is measured against the results around it.
        magnitude = max(np.abs(a[np.isfinite(a) & ~old.mask]).max(initial=0), 1)
        relative, absolute = (min(_LENIENCE * error, _LOOSEST) for error in (rounding, slack))
        return np.asarray(np.isclose(b, a, relative, absolute * magnitude, equal_nan=True))


def _shown(tensor: Tensor, index: Sequence[int]) -> str:
    return "undefined" if tensor.mask[tuple(index)] else str(tensor.data[tuple(index)])


def _described(tensor: Tensor, type: Type) -> str:
    if isinstance(type, RankedType):
        return str(type.with_shape(tensor.shape))
    if isinstance(type, ShapedType):
        return f"{type} of shape {list(tensor.shape)}"
    return f"{_shown(tensor, ())} : {type}"


def _explained(stop: Stopped) -> str:
    place = stop.location.file_location()
    return f"{stop.message} ({place.file}:{place.line}:{place.column})" if place else stop.message
