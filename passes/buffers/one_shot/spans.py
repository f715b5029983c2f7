"""An index that finds the reads and writes that overlap in time."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator
from operator import itemgetter

from pyopt.ir.core import Use

Entry = tuple[int, int, Use]  # From when and until when the use matters.
_start = itemgetter(0)


class Spans:
    """Uses by the time that they span.

    Spans of about one length share a sorted list, so a search reads few that it does not want.
    """

    __slots__ = ("_by_length", "count")

    def __init__(self) -> None:
        self._by_length: dict[int, list[Entry]] = {}
        self.count = 0

    def __iter__(self) -> Iterator[Entry]:
        for entries in self._by_length.values():
            yield from entries

    def add(self, entry: Entry) -> None:
        entries = self._by_length.setdefault((entry[1] - entry[0]).bit_length(), [])
        insort(entries, entry, key=_start)
        self.count += 1

    def during(self, start: int, end: int) -> Iterator[Use]:
        for bits, entries in self._by_length.items():
            for i in range(bisect_left(entries, start - (1 << bits), key=_start), len(entries)):
                first, last, use = entries[i]
                if first > end:
                    break
                if last >= start:
                    yield use

    def meetings(self, other: Spans) -> Iterator[tuple[Use, Use]]:
        """Each use here with each use there that it overlaps, in the time of the smaller side."""
        if self.count <= other.count:
            return (
                (use, theirs) for start, end, use in self for theirs in other.during(start, end)
            )
        return ((ours, use) for use, ours in other.meetings(self))

    def merged(self, other: Spans) -> Spans:
        """The larger of the two, with the entries of the smaller added."""
        small, large = (self, other) if self.count < other.count else (other, self)
        for entry in small:
            large.add(entry)
        return large
