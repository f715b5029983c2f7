"""Comparing what two runs have printed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from ..runner import UNDEFINED_TEXT

_NUMBER = re.compile(rf"({UNDEFINED_TEXT}|-?(?:\d+\.?\d*(?:e[-+]\d+)?|\bnan\b|\binf\b))")
_PLACEMENT = re.compile(r"base@ = \w+ | offset = -?\d+| strides = \[.*?\]")  # Not the program's.
_LAST_DIGIT = 1.1e-5  # Of the six that a float is printed with.


def printed_difference(before: Sequence[str], after: Sequence[str], slack: float) -> str | None:
    """The first line that differs. Numbers may be apart by `slack`, relative to the largest."""
    lines = [_PLACEMENT.sub("", "".join(printed)).split("\n") for printed in (before, after)]
    for number, (old, new) in enumerate(zip_longest(*lines), 1):
        if old != new and (old is None or new is None or not _agree(old, new, slack)):
            old, new = ("nothing" if line is None else repr(line[:200]) for line in (old, new))
            return f"line {number} of what it prints was {old} and is now {new}"
    return None


def _agree(old_line: str, new_line: str, slack: float) -> bool:
    old, new = _NUMBER.split(old_line), _NUMBER.split(new_line)
    if old[::2] != new[::2]:
        return False
    pairs = [(a, b) for a, b in zip(old[1::2], new[1::2]) if a != UNDEFINED_TEXT]
    margin = slack * max([1, *[abs(float(a)) for a, _ in pairs if a[-1].isdigit()]])
    return all(_is_close(a, b, margin) for a, b in pairs)


def _is_close(old: str, new: str, margin: float) -> bool:
    if new == UNDEFINED_TEXT:
        return False
    if not old[-1].isdigit():
        return old == new or old[-3:] == new[-3:] == "nan"
    is_rounded = "." in old + new or "e" in old + new
    if not is_rounded and new[-1].isdigit():
        return abs(int(old) - int(new)) <= margin
    return abs(float(old) - float(new)) <= margin + _LAST_DIGIT * abs(float(old))
