"""What stays the same from one iteration of a loop to the next."""

from __future__ import annotations

from collections.abc import Callable

from ..ir import Op
from ..ir.interfaces import DestinationStyle, LoopLike


def keeps_shape(
    loop: LoopLike, position: int, through: Callable[[Op], bool] = lambda op: True
) -> bool:
    """Whether what the loop carries at `position` has the same shape in every iteration.

    It looks `through` those loops and destination-style ops for which that says so.
    """
    value, start = loop.yielded[position], loop.iter_args[position]
    while value is not start:
        op = value.producer
        if op is None or not through(op) or not loop.contains(op):
            return False
        if isinstance(op, DestinationStyle):
            value = op.tied_init(value)
        elif isinstance(op, LoopLike) and carries_simply(op, value.index, through):
            value = op.loop_inits[value.index]
        else:
            return False
    return True


def carries_simply(
    loop: LoopLike, position: int, through: Callable[[Op], bool] = lambda op: True
) -> bool:
    is_plain = len(loop.regions) == 1 and position < len(loop.yielded)
    return is_plain and keeps_shape(loop, position, through)
