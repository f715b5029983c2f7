"""The numbers that are worth trying as inputs: the programs' own, and those of every type."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import isfinite

import numpy as np

from ..dialects import cf, scf
from ..ir import Op, Type, constant_int
from ..ir.affine import ConstantExpr
from ..ir.affine.maps import AffineFunction
from ..ir.attributes import FloatAttr, IntegerAttr
from ..ir.elements import DenseElementsAttr
from ..ir.interfaces import LoopLike, SliceLike
from ..ir.traits import CONSTANT
from ..ir.types import I1
from .elements import Array, converted, dtype_of, is_integer, widened, width_of

_MOST_CONSTANTS = 12
_LARGEST_TILE = 256
_LARGEST_SIZE = 1025


class Hints:
    """What the ops of some versions of a program say about the inputs that matter."""

    def __init__(self, *versions: Sequence[Op]) -> None:
        found = [dict.fromkeys(n for op in ops for n in _numbers_in(op)) for ops in versions]
        numbers = dict.fromkeys(number for each in found for number in each)
        # A constant that only one version has is the likeliest to tell them apart.
        ranked = sorted(numbers, key=lambda number: all(number in each for each in found))
        self.constants = ranked[:_MOST_CONSTANTS]
        loops = [op for ops in versions for op in ops if isinstance(op, LoopLike)]
        steps = {constant_int(step) for loop in loops for _, _, step in loop.bounds}
        self.tiles = sorted(step for step in steps if step and 1 < step <= _LARGEST_TILE) or [4]
        # A switch whose flag is cut to 32 bits would take these for its cases.
        cases = dict.fromkeys(case for ops in versions for op in ops for case in cases_of(op))
        self._false_cases = [case + 2**32 for case in cases][:_MOST_CONSTANTS]
        self._elements: dict[Type, Array] = {}

    @property
    def integers(self) -> list[int]:
        near = [int(constant) + step for constant in self.constants for step in (0, 1, -1)]
        return [*dict.fromkeys([0, 1, -1, 2, *near])]

    @property
    def sizes(self) -> list[int]:
        return [number for number in self.integers if 0 <= number <= _LARGEST_SIZE]

    def elements(self, type: Type) -> Array:
        """Each notable number of the type, once."""
        if type not in self._elements:
            with np.errstate(all="ignore"):
                own = self._own_elements(type)
                every = np.concatenate([own, unusual_elements(type, extreme=True)])
            places = {repr(number): place for place, number in enumerate(widened(every).tolist())}
            self._elements[type] = every[[*places.values()]]
        return self._elements[type]

    def _own_elements(self, type: Type) -> Array:
        if is_integer(type):
            width = width_of(type)
            numbers = [*self.integers, width - 1, *self._false_cases * (width > 32)]
            return wrapped([n for n in numbers if abs(n) <= 2**width], type)
        common = converted(np.array([1, -1, 0.5, -0.5, 2.5, -1.5, 0.1]), type)
        exact = converted(np.array(self.constants, float), type)
        if dtype_of(type).kind == "c":
            return np.concatenate([common, exact])
        ends = converted(np.array([np.inf, -np.inf]), type)
        return np.concatenate([common, exact, *[np.nextafter(exact, end) for end in ends]])


def wrapped(numbers: Iterable[int], type: Type) -> Array:
    """Integers of any size, as elements of the type."""
    half = 2 ** max(width_of(type) - 1, 63)
    return converted(np.array([(n + half) % (2 * half) - half for n in numbers], object), type)


def _numbers_in(op: Op) -> Iterator[float]:
    constant = op.constant if op.traits & CONSTANT else None
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        constant = constant.splat
    if (isinstance(constant, IntegerAttr) and constant.type is not I1) or (
        isinstance(constant, FloatAttr) and isfinite(constant.value)
    ):
        yield constant.value
    elif isinstance(op, SliceLike):
        yield from (number for number in (*op.offsets, *op.sizes) if isinstance(number, int))
    yield from cases_of(op)
    for map in op.properties.values():
        for result in map.results if isinstance(map, AffineFunction) else ():
            yield from (abs(e.value) for e in result.walk() if isinstance(e, ConstantExpr))


def cases_of(op: Op) -> Sequence[int]:
    if isinstance(op, cf.Switch) and op.case_values:
        return op.case_values.integers()
    return op.cases if isinstance(op, scf.IndexSwitch) else ()


@cache
def unusual_elements(type: Type, *, extreme: bool) -> Array:
    if is_integer(type):
        width = max(width_of(type), 1)
        limits = [2 ** (width - 1) - 1, -(2 ** (width - 1)), 2 ** (width - 2) if width > 1 else 0]
        narrower = [2**bits + 2 ** (bits - 1) + 1 for bits in (8, 16, 32) if bits < width - 1]
        return wrapped([0, -1, *limits, *narrower], type)
    special = [0.0, -0.0, np.inf, -np.inf, np.nan]
    huge_or_tiny = [1e30, -1e30, 1e20, 3e38, 1e-30, 1e-40, 6e4, 2.0**24 + 2]
    return converted(np.array(special + huge_or_tiny * extreme), type)


NO_HINTS = Hints()
