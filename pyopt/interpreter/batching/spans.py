"""The indices and the ranges of loops, for one iteration or for many at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from ...dialects.affine.loops import AffineLoop
from ...ir import Index, Value
from ...ir.affine import ConstantExpr
from ...ir.affine.expr import DivisionExpr
from ...ir.affine.maps import AffineFunction
from ...ir.interfaces import LoopLike
from ..elements import is_within
from ..machine import Values
from ..values import Tensor

Integers = Any  # An `int` for all lanes, or an array with one for each.
Span = tuple[Integers, Integers, Integers]  # Start, end and step.

SMALL = 2**30  # Affine arithmetic on numbers below this does not overflow.
_HUGE = 2**61  # Nor do the sums and differences of a loop's bounds below this.


class Unbatchable(Exception):
    """Only running one iteration at a time can say what happens."""


def integers(values: Values, index: Index) -> Integers:
    held = index if isinstance(index, int) else values[index]
    if isinstance(held, int):
        return held
    if not isinstance(held, Tensor) or held.data.dtype == object:
        raise Unbatchable
    if held.undefined is not None and held.undefined.any():
        raise Unbatchable
    return held.data if held.data.ndim else int(held.data)


@cache
def _is_tame(map: AffineFunction) -> bool:
    """Whether it divides only by positive constants, and has no huge one."""
    parts = [part for result in map.results for part in result.walk()]
    divisors = [part.rhs for part in parts if isinstance(part, DivisionExpr)]
    return all(isinstance(d, ConstantExpr) and d.value > 0 for d in divisors) and all(
        abs(part.value) < SMALL for part in parts if isinstance(part, ConstantExpr)
    )


def evaluate(values: Values, map: AffineFunction, operands: Sequence[Value]) -> list[Integers]:
    inputs = [integers(values, operand) for operand in operands]
    if not _is_tame(map) or not all(is_within(-SMALL, each, SMALL) for each in inputs):
        raise Unbatchable
    return map.evaluate(inputs)


def spans(loop: LoopLike, values: Values) -> list[Span]:
    """The range of each induction variable."""
    if isinstance(loop, AffineLoop):
        if any(step < 1 for _, _, step in loop.ranges):
            raise Unbatchable
        return [
            (
                reduce(np.maximum, evaluate(values, *lower)),
                reduce(np.minimum, evaluate(values, *upper)),
                step,
            )
            for lower, upper, step in loop.ranges
        ]
    if not loop.bounds:
        raise Unbatchable
    found = [tuple(integers(values, bound) for bound in bounds) for bounds in loop.bounds]
    lowest = 0 if loop.is_unsigned else -_HUGE
    for start, end, step in found:
        floors = ((lowest, start), (lowest, end), (1, step))
        if not all(is_within(floor, number, _HUGE) for floor, number in floors):
            raise Unbatchable
    return found


def trip_count(start: Integers, end: Integers, step: Integers) -> Integers:
    return np.maximum(-((start - end) // step), 0)
