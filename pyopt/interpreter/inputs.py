"""Generating inputs on which a function runs, and on which a wrong transformation of it shows.

Sizes start out all different. Each time the function traps on a size, the sizes that had the
offending value take the one that was wanted, so the ops' own checks supply the constraints.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from math import lcm
from typing import Literal, NamedTuple

import numpy as np

from ..dialects.func import Func
from ..ir import Op, Type, constant_int
from ..ir.interfaces import LoopLike
from ..ir.types import I1, INDEX, RankedType, ShapedType, element_type
from .elements import Array, converted, dtype_of, is_integer, width_of
from .errors import OverBudget, SizeTrap, Stopped, Trap
from .functions import Outcome, execute
from .machine import Budget
from .values import Tensor

Values = Literal["whole", "ordinary", "positive", "tiny", "special", "extreme"]
Sizes = Literal["uneven", "multiples", "beyond", "small"]


class Style(NamedTuple):
    sizes: Sizes
    values: Values


# Whole numbers add exactly in any order. The special values, unlike the extreme ones, are those
# whose sum does not depend on the order either.
STYLES = (
    Style("uneven", "whole"),
    Style("multiples", "ordinary"),
    Style("beyond", "whole"),
    Style("small", "positive"),
    Style("uneven", "special"),
    Style("small", "whole"),
    Style("uneven", "extreme"),
    Style("small", "extreme"),
)
_ATTEMPTS = 40
_WEIGHTS = 1000  # Floats in a larger tensor are scaled down, or a deep network would overflow.
_UNRANKED = (-1, -1)  # The shape that an unranked argument gets.
_PRIMES = (5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def tile_sizes(functions: Sequence[Op]) -> list[int]:
    loops = [loop for function in functions for loop in function.walk(LoopLike)]
    steps = {constant_int(step) for loop in loops for _, _, step in loop.bounds}
    return sorted(step for step in steps if step is not None and 1 < step <= 256) or [4]


def _candidate_sizes(kind: Sizes, tiles: Sequence[int]) -> Iterator[int]:
    if kind == "multiples":
        unit = lcm(*tiles) if lcm(*tiles) <= 4 * tiles[-1] else tiles[-1]
        return (unit * (1 + i % 3) for i in count())
    if kind == "beyond":
        return count(tiles[-1] + 1)
    return count(1) if kind == "small" else (_PRIMES[i] if i < 10 else 2 * i + 19 for i in count())


def random_elements(
    rng: np.random.Generator, shape: Sequence[int], element: Type, kind: Values
) -> Array:
    dtype = dtype_of(element)
    if dtype.kind == "c":
        real = getattr(element, "element")  # noqa: B009
        parts = [random_elements(rng, shape, real, kind) for _ in range(2)]
        return np.stack(parts, -1).view(dtype).reshape(shape)
    data: Array
    if element is I1 or kind == "tiny":
        data = rng.integers(0, 2, shape)
    elif kind == "positive":
        data = rng.integers(1, 5, shape) if is_integer(element) else rng.uniform(0.5, 2, shape)
    elif kind == "whole":
        data = rng.integers(-4, 5, shape)
    else:
        data = rng.integers(-99, 100, shape) if is_integer(element) else rng.standard_normal(shape)
    if data.dtype.kind == "f" and data.size > _WEIGHTS:
        terms = data.size // shape[0] if len(shape) > 1 else 1
        data = data / (terms if kind == "positive" else terms**0.5)
    data = converted(data, element)
    if kind not in ("special", "extreme"):
        return data
    unusual = rng.choice(_unusual_elements(element, kind), shape)
    share = 0.75 if data.size == 1 else min(0.3, 4 / (data.size + 1) + 0.02)
    return np.where(rng.random(shape) < share, unusual, data).astype(dtype)


def _unusual_elements(element: Type, kind: Values) -> Array:
    if is_integer(element):
        width = max(width_of(element), 1)
        limits = [2 ** (width - 1) - 1, -(2 ** (width - 1)), 2 ** (width - 2) if width > 1 else 0]
        narrower = [2**bits + 2 ** (bits - 1) + 1 for bits in (8, 16, 32) if bits < width - 1]
        return converted(np.array([0, -1, *limits, *narrower], object), element)
    special = [0.0, -0.0, np.inf, -np.inf, np.nan]
    extreme = [1e30, -1e30, 1e20, 3e38, 1e-30, 1e-40, 6e4, 2.0**24 + 2]
    return converted(np.array(special + extreme * (kind == "extreme")), element)


class InputSearch:
    """Looks for inputs of one style on which the function has a result.

    `given` holds inputs that are already settled, by position.
    """

    def __init__(
        self,
        function: Func,
        style: Style,
        seed: int,
        tiles: Sequence[int] = (4,),
        given: Mapping[int, Tensor] | None = None,
    ) -> None:
        self.function, self.style, self.tiles = function, style, tiles
        self.given = given or {}
        self.rng = np.random.default_rng(seed)
        self.values: Values = style.values
        types = {i: t for i, t in enumerate(function.function_type.inputs) if i not in self.given}
        # Each dynamic dimension is an unknown, and so is each index argument (as dimension -1).
        self.unknowns = [(i, dim) for i, t in types.items() for dim in _dynamic_dims(t)]
        self.sizes = self._distinct_sizes(style.sizes)

    def _distinct_sizes(self, kind: Sizes) -> dict[tuple[int, int], int]:
        sizes = list(islice(_candidate_sizes(kind, self.tiles), len(self.unknowns)))
        if kind == "small":
            self.rng.shuffle(sizes)
        return dict(zip(self.unknowns, sizes))

    def run(self, budget: Budget, home: Op | None = None) -> tuple[list[Tensor], Outcome]:
        """The inputs and the outcome. Raises what stopped the first attempt, if all fail."""
        failures: list[Stopped] = []
        spent = 0
        for attempt in range(_ATTEMPTS if self.unknowns else 4):
            try:
                inputs = self._inputs(budget)
                outcome = execute(self.function, inputs, budget, home)
                has_indices = any(dim < 0 for _, dim in self.unknowns)
                if not (outcome.is_undefined and has_indices and attempt < _ATTEMPTS // 4):
                    return inputs, outcome
                self._try_elsewhere(attempt)  # An index may have broken a promise.
            except OverBudget as stop:
                failures.append(stop)
                spent += 1
                if spent > 1 or all(size <= 2 for size in self.sizes.values()):
                    raise
                self.sizes = {key: 1 + size % 3 for key, size in self.sizes.items()}
                self.values = "whole" if self.values in ("special", "extreme") else self.values
            except Trap as stop:
                failures.append(stop)
                if attempt % 12 == 11 or not (isinstance(stop, SizeTrap) and self._learn(stop)):
                    self._try_elsewhere(attempt)
        raise failures[-1]

    def _learn(self, trap: SizeTrap) -> bool:
        for old, new in ((trap.found, trap.wanted), (trap.wanted, trap.found)):
            moved = [key for key, size in self.sizes.items() if size == old]
            if moved and 0 <= new <= 4096:
                # An index that is out of bounds must not grow with the size that it exceeds.
                dims = [key for key in moved if key[1] >= 0] if trap.is_bound else moved
                if dims and (old == trap.found or not trap.is_bound):
                    self.sizes.update(dict.fromkeys(dims, new))
                    return True
        return False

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

    def _inputs(self, budget: Budget) -> list[Tensor]:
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
                inputs.append(
                    Tensor(random_elements(self.rng, shape, element_type(type), self.values))
                )
        return inputs


def _shape(type: Type) -> tuple[int, ...]:
    if isinstance(type, RankedType):
        return type.shape
    return _UNRANKED if isinstance(type, ShapedType) else ()


def _dynamic_dims(type: Type) -> list[int]:
    return [-1] if type is INDEX else [dim for dim, size in enumerate(_shape(type)) if size < 0]
