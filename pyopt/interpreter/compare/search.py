"""Choosing the trials of a comparison.

First come inputs of some fixed styles. Then the search steers: it moves one input by 1, sees how
much nearer each decision came to its boundary, and jumps to where that would be met. Last, it goes
through the notable numbers. Each stage ends when its share of effort is spent.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import isfinite, prod
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...ir.types import INDEX
from ..elements import converted, is_integer, widened
from ..errors import SizeTrap, Stopped, Trap
from ..hints import Hints, wrapped
from ..inputs import (
    LARGEST_SIZE,
    Dimension,
    Inputs,
    InputSearch,
    Style,
    Values,
    dimensions,
    fingerprint,
    learn,
    random_elements,
)
from ..lanes import scalar_of
from ..values import Tensor
from .trials import Bench, Limits, Trial

T = TypeVar("T")

# The likeliest to show a fault come first, since a large function has time for only a few.
_STYLES = (
    Style("uneven", "whole"),
    Style("multiples", "ordinary"),
    Style("beyond", "negative"),
    Style("small", "positive"),
    Style("uneven", "special"),
    Style("small", "halves"),
    Style("uneven", "notable"),
    Style("small", "extreme"),
)
_EDGE_STYLES = (
    Style("zero", "whole"),
    Style("one", "whole"),
    Style("equal", "tiny"),
    Style("small", "zeros"),
)


class _Shares(NamedTuple):
    """Of effort, for each stage. 100,000 is about a second."""

    styles: float
    edges: float
    steering: float
    notable: float


_QUICK = _Shares(styles=200_000, edges=5_000, steering=5_000, notable=2_000)
_THOROUGH = _Shares(styles=200_000, edges=50_000, steering=50_000, notable=30_000)
_MIXTURES = 200  # Trials with notable numbers in random combinations.
_MIXED: Sequence[Values] = ("whole", "notable", "ordinary", "tiny", "special")
_REPAIRS = 4
_MOST_ELEMENTS = 2**20  # In an input that is resized.


class _Knob(NamedTuple):
    """Something to vary: the elements of an argument, or else some sizes together."""

    argument: int | None
    sizes: Sequence[Dimension] = ()


class Search:
    """Raises the bench's `Difference`, if it finds one."""

    def __init__(self, bench: Bench, limits: Limits, seed: int) -> None:
        self.bench, self.limits, self.seed = bench, limits, seed
        self.function = bench.pair.before.function
        self.elements = [scalar_of(type) for type in self.function.function_type.inputs]
        self.dimensions = dimensions(self.function)
        self.hints = Hints(bench.pair.before.ops, bench.pair.after.ops)
        self.rng = np.random.default_rng(seed)
        self.obstacle: Stopped | None = None  # The first thing that kept a style from counting.
        self._typical: Inputs | None = None  # The first inputs that did count.
        self._tried: set[int] = set()
        self._leads_followed = 0

    def run(self) -> None:
        shares = _THOROUGH if self.limits.is_thorough else _QUICK
        styles = _STYLES if self.elements else _STYLES[:1]
        self._spend(shares.styles, self._styled(styles, attempts=40))
        if not self.elements or not (self._typical or isinstance(self.obstacle, Trap)):
            return
        self._spend(shares.edges, self._styled(_EDGE_STYLES, attempts=_REPAIRS))
        self._spend(shares.steering, self._steered())
        self._spend(shares.notable, map(self._try, self._notable()))
        self._spend(shares.steering / 2, self._steered())

    def _spend(self, share: float, trials: Iterable[object]) -> None:
        """Runs the trials, which are lazy, unless one alone is likely to cost more than that."""
        bench, share = self.bench, share * self.limits.scale
        start = bench.effort
        if start / max(bench.passed, len(_STYLES)) > share:
            return
        with np.errstate(all="ignore"):
            for _ in trials:
                if bench.effort - start > share or bench.is_late:
                    return

    def _styled(self, styles: Sequence[Style], attempts: int) -> Iterator[None]:
        for number, style in enumerate(styles):
            if style.values == "extreme" and self.bench.reorders:
                continue  # With huge terms, a reordered sum may rightly be anything.
            search = InputSearch(self.function, style, self.seed * 8 + number, self.hints)
            try:
                inputs, _ = search.find(self.bench.run, self.bench.budget, attempts=attempts)
                self._typical = self._typical or inputs
            except Stopped as stop:
                self.obstacle = self.obstacle or stop
                if not isinstance(stop, Trap) and not self.bench.passed:
                    self.obstacle = stop
                    return
            yield

    def _try(self, inputs: Inputs | None) -> Trial | None:
        """A trial, whether it counts or not, on the inputs or on some of sizes that suit."""
        trial = None
        for repairs in range(_REPAIRS):
            if inputs is None or not self._is_untried(inputs):
                break
            try:
                return self.bench.run(inputs)
            except Stopped as stop:
                trial, sizes = Trial(inputs, self.bench.coverage.trace), self._sizes(inputs)
                if repairs and isinstance(stop, SizeTrap) and stop.is_bound:
                    # A loop is running off the end, and will go on as far as some size says.
                    ahead = [size for size in sizes.values() if size > stop.wanted]
                    stop.wanted = min(ahead, default=stop.wanted)
                is_repaired = isinstance(stop, Trap) and learn(sizes, stop)
                inputs = self._resized(inputs, sizes) if is_repaired else None
        return trial

    def _is_untried(self, inputs: Inputs) -> bool:
        key = fingerprint(inputs)
        is_untried = key not in self._tried
        self._tried.add(key)
        self.bench.effort += 1
        return is_untried

    # Steering.

    def _steered(self) -> Iterator[object]:
        leads, coverage = self.bench.leads, self.bench.coverage
        while self._leads_followed < len(leads):
            lead = leads[self._leads_followed]
            self._leads_followed += 1
            for knob in self._knobs(lead.inputs):
                if coverage.is_complete:
                    return
                yield (nudged := self._try(self._moved(lead.inputs, knob, 1)))
                for distance in self._distances(lead, nudged) if nudged else ():
                    for near in (distance, distance - 1, distance + 1):
                        yield self._try(self._moved(lead.inputs, knob, near))

    def _distances(self, lead: Trial, nudged: Trial) -> list[float]:
        """How far the knob must move to meet each boundary, if the gap keeps closing as it did."""
        found = []
        for (decision, end), gap in lead.trace.gaps.items():
            with suppress(ArithmeticError):
                slope = nudged.trace.gaps.get((decision, end), gap) - gap
                is_exact = isinstance(gap, int) and isinstance(slope, int)
                distance = -gap // slope if is_exact else -gap / slope
                if isfinite(distance):
                    found.append((not self.bench.coverage.missing[decision], distance))
        return [*dict.fromkeys(distance for _, distance in sorted(found, key=lambda f: f[0]))]

    def _knobs(self, inputs: Inputs) -> list[_Knob]:
        """Sizes that are equal move together, since the function may need them so."""
        groups: dict[int, list[Dimension]] = {}
        for dimension, size in self._sizes(inputs).items():
            groups.setdefault(size, []).append(dimension)
        sizes = [_Knob(None, each) for each in groups.values() if each[1:] or each[0][1] >= 0]
        by_rank = sorted(range(len(inputs)), key=lambda position: bool(inputs[position].shape))
        return sizes + [_Knob(position) for position in by_rank]

    def _moved(self, inputs: Inputs, knob: _Knob, distance: float) -> Inputs | None:
        if knob.argument is None:
            sizes = self._sizes(inputs)
            return self._resized(inputs, {d: sizes[d] + round(distance) for d in knob.sizes})
        element, data = self.elements[knob.argument], inputs[knob.argument].data
        if is_integer(element):
            moved = converted(data + wrapped([round(distance)], element)[0], element)
        else:
            moved = converted(widened(data) + np.float64(distance), element)
        return [Tensor(moved) if i == knob.argument else t for i, t in enumerate(inputs)]

    def _sizes(self, inputs: Inputs) -> dict[Dimension, int]:
        return {
            (position, dim): int(inputs[position].data) if dim < 0 else inputs[position].shape[dim]
            for position, dim in self.dimensions
        }

    def _resized(self, inputs: Inputs, sizes: dict[Dimension, int]) -> Inputs | None:
        """None if a size is negative or too large."""
        resized = []
        for position, (tensor, element) in enumerate(zip(inputs, self.elements)):
            shape = tuple(sizes.get((position, dim), n) for dim, n in enumerate(tensor.shape))
            if (position, -1) in sizes:
                tensor = Tensor(wrapped([sizes[position, -1]], INDEX).reshape(()))
            elif shape != tensor.shape:
                if min(shape) < 0 or max(shape) > LARGEST_SIZE or prod(shape) > _MOST_ELEMENTS:
                    return None
                stock = tensor.data.ravel()  # Elements that the function is known to accept.
                if len(stock) < 4:
                    stock = np.append(stock, random_elements(self.rng, [8], element, "positive"))
                tensor = Tensor(self.rng.choice(stock, shape))
            resized.append(tensor)
        return resized

    # Notable numbers.

    def _notable(self) -> Iterator[Inputs | None]:
        if self._typical is None:
            return
        knobs = self._knobs(self._typical)
        sweeps = [self._sweep(self._typical, [knob]) for knob in knobs]
        for element in dict.fromkeys(self.elements):  # Arguments that are equal.
            alike = [_Knob(i) for i, each in enumerate(self.elements) if each is element]
            sweeps += [self._sweep(self._typical, alike)] if alike[1:] else []
        sweeps.append(self._mixture(self._typical, knobs) for _ in range(_MIXTURES))
        while sweeps:  # In turn, since the effort may run out.
            sweep = sweeps.pop(0)
            for inputs in islice(sweep, 1):
                yield inputs
                sweeps.append(sweep)

    def _numbers(self, knob: _Knob) -> Sequence[object]:
        if knob.argument is None:
            return self.hints.sizes
        return [*self.hints.elements(self.elements[knob.argument])]

    def _sweep(self, typical: Inputs, knobs: Sequence[_Knob]) -> Iterator[Inputs | None]:
        """Gives the knobs each of their notable numbers."""
        for number in self._numbers(knobs[0]):
            inputs: Inputs | None = typical
            for knob in knobs:
                inputs = inputs and self._set(inputs, knob, number)
            yield inputs

    def _mixture(self, typical: Inputs, knobs: Sequence[_Knob]) -> Inputs | None:
        inputs: Inputs | None = typical
        for knob in knobs:
            if inputs is None or self.rng.random() < 0.3:
                continue
            numbers = self._numbers(knob) if knob.argument is not None else range(10)
            if knob.argument is not None and self.rng.random() < 0.5:
                inputs, position = [*inputs], knob.argument
                kind = self._any_of(_MIXED)
                shape, element = inputs[position].shape, self.elements[position]
                inputs[position] = Tensor(
                    random_elements(self.rng, shape, element, kind, self.hints)
                )
            else:
                inputs = self._set(inputs, knob, self._any_of(numbers))
        return inputs

    def _any_of(self, options: Sequence[T]) -> T:
        return options[int(self.rng.integers(len(options)))]

    def _set(self, inputs: Inputs, knob: _Knob, number: Any) -> Inputs | None:
        if knob.argument is None:
            return self._resized(inputs, dict.fromkeys(knob.sizes, number))
        old = inputs[knob.argument].data
        filled = Tensor(np.full(old.shape, number, old.dtype))
        return [filled if i == knob.argument else t for i, t in enumerate(inputs)]
