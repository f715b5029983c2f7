"""Trying a transformation on loops one by one, and telling `--explain` how it went."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from pyopt.ir import Op
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Rewriter, outcome_of

OpT = TypeVar("OpT", bound=Op)


def attempt(
    transformation: Callable[..., object], op: Op, /, *more: object, **options: object
) -> bool:
    """Calls `transformation(op, rw, ...)`, and gives whether it went ahead."""
    made = transformation(op, Rewriter(before=op), *more, **options)
    explain(transformation.__name__, op, outcome_of(made))
    return not isinstance(made, Declined)


def inside_out(root: Op, kind: type[OpT]) -> Iterable[OpT]:
    return [op for op in root.walk_post_order() if isinstance(op, kind)]


def transform_each(
    root: Op, kind: type[Op], transformation: Callable[..., object], /, **options: object
) -> bool:
    """Attempts it on each op of that kind, inner ones first. True if anything changed."""
    return sum(attempt(transformation, op, **options) for op in inside_out(root, kind)) > 0
