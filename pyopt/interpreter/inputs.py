"""Generating inputs on which a function runs, and on which a wrong transformation of it shows.

Sizes start out all different. Each time the function traps on a size, the sizes that had the
offending value take the one that was wanted, so the ops' own checks supply the constraints.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice, repeat
from math import lcm
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from ..dialects.func import FunctionLike
from ..ir import Op, Type
from ..ir.types import I1, INDEX, ComplexType, RankedType, ShapedType
from .elements import Array, converted, dtype_of, is_integer
from .errors import OverBudget, SizeTrap, Stopped, Trap
from .functions import Outcome, execute
from .hints import NO_HINTS, Hints, unusual_elements
from .lanes import lanes_of, scalar_of, shape_of
from .machine import Budget
from .values import Tensor

T = TypeVar("T")
Inputs = list[Tensor]
Dimension = tuple[int, int]  # An argument, and one of its dimensions; -1 for an index's own value.

Values = Literal[
    "whole",  # Small whole numbers, which add exactly in any order.
    "ordinary",
    "positive",
    "negative",  # And an `i1` is true.
    "halves",
    "tiny",  # 0 and 1.
    "zeros",  # Of both signs.
    "notable",  # The programs' constants and their neighbours, and the limits of the type.
    "special",  # With some whose sum does not depend on the order either, such as infinities.
    "extreme",  # And with huge and tiny ones.
]
Sizes = Literal["uneven", "multiples", "beyond", "small", "equal", "one", "zero"]


class Style(NamedTuple):
    sizes: Sizes
    values: Values


_ATTEMPTS = 40
_SHORT_RUN = 100_000  # Steps.
_WEIGHTS = 1000  # Floats in a larger tensor are scaled down, or a deep network would overflow.
_UNRANKED = (-1, -1)  # The shape that an unranked argument gets.
_PRIMES = (5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_CONSTANT_SIZES = {"equal": 3, "one": 1, "zero": 0}
LARGEST_SIZE = 4096


def _candidate_sizes(kind: Sizes, tiles: Sequence[int]) -> Iterator[int]:
    if kind in _CONSTANT_SIZES:
        return repeat(_CONSTANT_SIZES[kind])
    if kind == "multiples":
        unit = lcm(*tiles) if lcm(*tiles) <= 4 * tiles[-1] else tiles[-1]
        return (unit * (1 + i % 3) for i in count())
    if kind == "beyond":
        return count(tiles[-1] + 1)
    return count(1) if kind == "small" else chain(_PRIMES, count(_PRIMES[-1] + 2, 2))


def random_elements(
    rng: np.random.Generator,
    shape: Sequence[int],
    element: Type,
    kind: Values,
    hints: Hints = NO_HINTS,
) -> Array:
    dtype = dtype_of(element)
    if isinstance(element, ComplexType):
        parts = [random_elements(rng, shape, element.element, kind, hints) for _ in range(2)]
        return np.stack(parts, -1).view(dtype).reshape(shape)
    if kind == "notable":
        return np.asarray(rng.choice(hints.elements(element), shape), dtype)
    data = _random_numbers(rng, shape, element, kind)
    if data.dtype.kind == "f" and data.size > _WEIGHTS and kind != "halves":
        terms = data.size // shape[0] if len(shape) > 1 else 1
        data = data / (terms if kind in ("positive", "negative") else terms**0.5)
    data = converted(data, element)
    if kind not in ("special", "extreme"):
        return data
    unusual = rng.choice(unusual_elements(element, extreme=kind == "extreme"), shape)
    share = 0.75 if data.size == 1 else min(0.3, 4 / (data.size + 1) + 0.02)
    return np.where(rng.random(shape) < share, unusual, data).astype(dtype)


def _random_numbers(
    rng: np.random.Generator, shape: Sequence[int], element: Type, kind: Values
) -> Array:
    is_float = not is_integer(element)
    match kind:
        case "zeros":
            return np.asarray(rng.choice([0.0, -0.0] if is_float else [0], shape))
        case "negative" if element is I1:
            return np.ones(shape, int)
        case _ if element is I1 or kind == "tiny":
            return rng.integers(0, 2, shape)
        case "positive" | "negative":
            sizes = rng.uniform(0.5, 2, shape) if is_float else rng.integers(1, 5, shape)
            return np.asarray(sizes if kind == "positive" else -sizes)
        case "whole" | "halves":
            return rng.integers(-4, 5, shape) + (0.5 if is_float and kind == "halves" else 0)
    return rng.standard_normal(shape) if is_float else rng.integers(-99, 100, shape)


class InputSearch:
    """Looks for inputs of one style on which the function has a result.

    `given` holds inputs that are already settled, by position.
    """

    def __init__(
        self,
        function: FunctionLike,
        style: Style,
        seed: int,
        hints: Hints = NO_HINTS,
        given: Mapping[int, Tensor] | None = None,
    ) -> None:
        self.function, self.style, self.hints = function, style, hints
        self.given = given or {}
        self.rng = np.random.default_rng(seed)
        self.values: Values = style.values
        self.unknowns = [each for each in dimensions(function) if each[0] not in self.given]
        self.sizes = self._distinct_sizes(style.sizes)

    def _distinct_sizes(self, kind: Sizes) -> dict[Dimension, int]:
        sizes = list(islice(_candidate_sizes(kind, self.hints.tiles), len(self.unknowns)))
        if kind == "small":
            self.rng.shuffle(sizes)
        return dict(zip(self.unknowns, sizes))

    def run(self, budget: Budget, home: Op | None = None) -> tuple[Inputs, Outcome]:
        """The inputs and the outcome."""
        run = partial(execute, self.function, budget=budget, home=home)
        # An index may have broken a promise.
        has_indices = any(dim < 0 for _, dim in self.unknowns)
        return self.find(run, budget, lambda outcome: has_indices and outcome.is_undefined)

    def plausible(self, budget: Budget) -> Inputs:
        """For a run that checks nothing. A short interpreted one finds sizes that fit together."""
        with suppress(Stopped):
            if self.unknowns:
                return self.run(budget._replace(steps=_SHORT_RUN))[0]
        return self._inputs(budget)

    def find(
        self,
        run: Callable[[Inputs], T],
        budget: Budget,
        is_poor: Callable[[T], bool] = lambda _: False,
        attempts: int = _ATTEMPTS,
    ) -> tuple[Inputs, T]:
        """Inputs that `run` accepts, and what it gave. Raises what stopped the last attempt."""
        failures: list[Stopped] = []
        spent = 0
        for attempt in range(attempts if self.unknowns else min(attempts, 4)):
            try:
                inputs = self._inputs(budget)
                outcome = run(inputs)
                if not (is_poor(outcome) and attempt < attempts // 4):
                    return inputs, outcome
                self._try_elsewhere(attempt)
            except OverBudget as stop:
                failures.append(stop)
                spent += 1
                if spent > 1 or all(size <= 2 for size in self.sizes.values()):
                    raise
                self.sizes = {key: 1 + size % 3 for key, size in self.sizes.items()}
                self.values = "whole" if self.values in ("special", "extreme") else self.values
            except Trap as stop:
                failures.append(stop)
                if attempt % 12 == 11 or not learn(self.sizes, stop):
                    self._try_elsewhere(attempt)
        raise failures[-1]

    def _try_elsewhere(self, attempt: int) -> None:
        """Tamer values, smaller indices, and now and then other sizes."""
        is_first = self.values == self.style.values and attempt < 2
        if not is_first or self.values not in ("special", "extreme"):
            self.values = "tiny" if self.values == "positive" else "positive"
        for key, size in self.sizes.items():
            if key[1] < 0:
                self.sizes[key] = int(self.rng.integers(0, max(size, 3) if attempt < 6 else 3))
            elif attempt % 4 == 3:
                self.sizes[key] = int(self.rng.choice([1, 2, 4, 6, 8, 12, 16, 32]))

    def _inputs(self, budget: Budget) -> Inputs:
        inputs = []
        for position, type in enumerate(self.function.function_type.inputs):
            if position in self.given:
                inputs.append(self.given[position])
                continue
            if type is INDEX and self.values != "extreme":
                inputs.append(Tensor(np.array(self.sizes[position, -1])))
                continue
            shape = [self.sizes.get((position, dim), n) for dim, n in enumerate(_shape(type))]
            if np.prod(shape, dtype=float) > budget.elements:
                raise OverBudget(f"needs more than {budget.elements:,} elements in one tensor")
            with np.errstate(all="ignore"):
                data = random_elements(self.rng, shape, scalar_of(type), self.values, self.hints)
            inputs.append(Tensor(data))
        return inputs


def fingerprint(inputs: Sequence[Tensor]) -> int:
    def contents(data: Array) -> object:
        return tuple(data.flat) if data.dtype == object else data.tobytes()

    return hash(tuple((tensor.shape, contents(tensor.data)) for tensor in inputs))


def learn(sizes: dict[Dimension, int], trap: Trap) -> bool:
    """Changes the sizes to avoid the trap, if it says how."""
    if not isinstance(trap, SizeTrap):
        return False
    for old, new in ((trap.found, trap.wanted), (trap.wanted, trap.found)):
        moved = [key for key, size in sizes.items() if size == old]
        if moved and 0 <= new <= LARGEST_SIZE:
            # An index that is out of bounds must not grow with the size that it exceeds.
            dims = [key for key in moved if key[1] >= 0] if trap.is_bound else moved
            if dims and (old == trap.found or not trap.is_bound):
                sizes.update(dict.fromkeys(dims, new))
                return True
    return False


def dimensions(function: FunctionLike) -> list[Dimension]:
    """The dynamic dimensions of its arguments, and its index arguments."""
    types = enumerate(function.function_type.inputs)
    return [(position, dim) for position, type in types for dim in _dynamic_dims(type)]


def _shape(type: Type) -> tuple[int, ...]:
    if not isinstance(type, ShapedType):
        return ()
    return (shape_of(type) if isinstance(type, RankedType) else _UNRANKED) + lanes_of(type.element)


def _dynamic_dims(type: Type) -> list[int]:
    return [-1] if type is INDEX else [dim for dim, size in enumerate(_shape(type)) if size < 0]
