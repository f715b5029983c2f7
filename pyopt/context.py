"""The settings of the current run, which any pass or pattern may read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .ir import Op
    from .rewrite import Outcome

SYNTAXES = ("2020-10", "2021-03", "13", "14", "15", "16", "19", "22")  # Oldest first.


class RunContext(NamedTuple):
    syntax: str = SYNTAXES[-1]  # The one that will be printed.
    explain: Callable[[str, Op, Outcome], None] | None = None
    after_step: Callable[[str], None] | None = None
    # While passes run on each function in turn: what analyses have found out about the others.
    shared: dict[Any, Any] | None = None


_current = ContextVar("run", default=RunContext())  # noqa: B039 (it is immutable)


def current_run() -> RunContext:
    return _current.get()


@contextmanager
def running_with(context: RunContext) -> Iterator[None]:
    token = _current.set(context)
    try:
        yield
    finally:
        _current.reset(token)


def syntax_up_to(name: str) -> bool:
    """Whether the syntax being printed is this one or an older one."""
    return SYNTAXES.index(_current.get().syntax) <= SYNTAXES.index(name)


def explain(rewrite: str, op: Op, outcome: Outcome) -> None:
    """Tells `--explain` and the statistics of a rewrite. The greedy driver does so for patterns."""
    if listener := _current.get().explain:
        listener(rewrite, op, outcome)


def after_step(description: str) -> None:
    """Marks a point inside a pass at which the IR is valid and may be checked."""
    if hook := _current.get().after_step:
        hook(description)
