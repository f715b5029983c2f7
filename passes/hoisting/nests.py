"""The order in which ops leave a nest of loops, a level at a time. It shows in the output."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from pyopt.ir import Op
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Rewriter

from ..licm import hoist_invariant_ops

OpT = TypeVar("OpT", bound=Op)
# mlir-opt starts afresh each time, which is quadratic. Here, earlier ops wait until the end.
_RETRIED_AT_ONCE = 16


class Moved(Enum):
    ALONE = auto()  # It is invariant, and so may its users be.
    CARRIED = auto()  # The loop now carries what it gave.


def hoist_each(
    root: Op, rw: Rewriter, kind: type[OpT], hoist: Callable[[OpT], Moved | None]
) -> None:
    """Tries each op of that kind in a loop. Once one is carried, those before get another turn."""
    for child in root.children():
        if isinstance(child, LoopLike):
            _hoist_from_nest(child, rw, kind, hoist)
        else:
            hoist_each(child, rw, kind, hoist)


def _hoist_from_nest(
    nest: Op, rw: Rewriter, kind: type[OpT], hoist: Callable[[OpT], Moved | None]
) -> None:
    _hoist_invariants(nest, rw)
    pending, tried, has_new_invariants = deque(nest.walk(kind)), list[OpT](), False
    while pending:
        if not nest.contains(op := pending.popleft()):
            continue
        tried.append(op)
        moved = hoist(op)
        has_new_invariants |= moved is Moved.ALONE
        if moved is Moved.CARRIED:
            if has_new_invariants:
                _hoist_invariants(nest, rw)
            recent = sorted(tried[-_RETRIED_AT_ONCE:], key=_depth)
            pending.extendleft(reversed(recent))
            pending.extend(tried[:-_RETRIED_AT_ONCE])
            tried, has_new_invariants = [], False


def _depth(op: Op) -> int:
    return len(list(op.ancestors()))


def _hoist_invariants(nest: Op, rw: Rewriter) -> None:
    for loop in nest.walk_post_order():
        if isinstance(loop, LoopLike):
            hoist_invariant_ops(loop, rw.listener)
