"""Walks over nested IR recurse, and need more frames than Python allows by default."""

from __future__ import annotations

import sys
from _thread import allocate_lock  # Unlike `threading`, it costs nothing to import.
from collections.abc import Iterator
from contextlib import contextmanager

RECURSION_LIMIT = 12_000  # Enough for IR that is nested as deeply as the reader allows.

_limit_lock = allocate_lock()
_outer_limits: list[int] = []  # One for each call under way, in any thread.


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Raises Python's recursion limit for a while."""
    with _limit_lock:
        _outer_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(RECURSION_LIMIT, _outer_limits[-1]))
    try:
        yield
    finally:
        with _limit_lock:
            sys.setrecursionlimit(_outer_limits.pop())
