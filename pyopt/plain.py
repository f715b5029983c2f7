"""NumPy's numbers as Python's own, since code tells a static size from a value by `int`."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def plain(value: Any) -> Any:
    """Looks into lists, tuples and dictionaries. An array becomes a list."""
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    if type(value) is dict:
        return dict(map(plain, value.items()))
    return value.tolist() if hasattr(value, "tolist") else value


def taking_numpy(function: Callable[P, R]) -> Callable[P, R]:
    """For a function of the public API that takes sizes."""

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> R:
        return function(*plain(arguments), **plain(keywords))

    return call
