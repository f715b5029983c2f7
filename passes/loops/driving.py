"""Trying a transformation on loops one by one, and telling `--explain` how it went."""

from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from pyopt.ir import Op
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Rewriter, outcome_of

OpT = TypeVar("OpT", bound=Op)
More = ParamSpec("More")


def attempt(
    transformation: Callable[Concatenate[OpT, Rewriter, More], object],
    op: OpT,
    /,
    *more: More.args,
    **options: More.kwargs,
) -> bool:
    """Calls `transformation(op, rw, ...)`, and gives whether it went ahead."""
    made = transformation(op, Rewriter(before=op), *more, **options)
    explain(transformation.__name__, op, outcome_of(made))
    return not isinstance(made, Declined)


def inside_out(root: Op, kind: type[OpT]) -> list[OpT]:
    return [op for op in root.walk_post_order() if isinstance(op, kind)]


def transform_each(
    root: Op, kind: type[OpT], transformation: Callable[[OpT, Rewriter], object]
) -> bool:
    """Attempts it on each op of that kind, inner ones first. True if anything changed."""
    outcomes = [attempt(transformation, op) for op in inside_out(root, kind)]
    return any(outcomes)
