"""How often a loop runs."""

from __future__ import annotations

from ...ir import Index, Value, constant_int
from ...ir.types import IntegerType
from .. import arith


def trip_count(lower: Index, upper: Index, step: Index, *, unsigned: bool = False) -> int | None:
    """The number of iterations, if it is a constant. A step that is not positive gives none."""
    stride = _number(step, unsigned)
    if lower == upper or (stride is not None and stride <= 0):
        return 0
    distance = _distance(lower, upper, unsigned)
    if distance is not None and distance <= 0:
        return 0
    return None if distance is None or stride is None else -(-distance // stride)


def _number(index: Index, unsigned: bool) -> int | None:
    number = constant_int(index)
    if number is None or isinstance(index, int):
        return number
    span = 1 << (index.type.width if isinstance(index.type, IntegerType) else 64)
    number %= span
    return number if unsigned or 2 * number < span else number - span


def _distance(lower: Index, upper: Index, unsigned: bool) -> int | None:
    """`upper - lower`, exactly: it may not fit the bounds' own type."""
    start, end = _number(lower, unsigned), _number(upper, unsigned)
    if start is not None and end is not None:
        return end - start
    sum = upper.producer if isinstance(upper, Value) else None
    if not isinstance(sum, arith.AddI) or sum.lhs is not lower:
        return None
    never_wraps = ("nuw" if unsigned else "nsw") in sum.overflow_flags
    return _number(sum.rhs, unsigned) if never_wraps else None
