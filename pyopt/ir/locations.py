"""Where ops and block arguments come from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Self

from .attributes import quote, to_bytes
from .interned import Attribute, Show


class Location(Attribute):
    __slots__ = ()

    def resolved(self) -> Location:
        """The interned location that this one stands for: compare and print that."""
        return self

    def file_location(self) -> FileLocation | None:
        """The place at which to show a diagnostic."""
        return None

    def instance(self, show: Show) -> str:
        """The text inside `loc(...)`."""
        raise NotImplementedError

    def spell(self, show: Show) -> str:
        return f"loc({self.instance(show)})"


def _nested(location: Location, show: Show) -> str:
    """An alias, or else the location without its `loc(...)`."""
    text = show(location)
    return text[4:-1] if text.startswith("loc(") else text


class UnknownLocation(Location):
    __slots__ = ()

    def __new__(cls) -> Self:
        return cls._intern()

    def instance(self, show: Show) -> str:
        return "unknown"


UNKNOWN = UnknownLocation()


class FileLocation(Location):
    """A point in a file, or a range that starts there."""

    __slots__ = ("file", "line", "column", "end_line", "end_column")
    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __new__(
        cls,
        file: str,
        line: int,
        column: int,
        end_line: int | None = None,
        end_column: int | None = None,
    ) -> Self:
        end_line = line if end_line is None else end_line
        return cls._intern(
            file, line, column, end_line, column if end_column is None else end_column
        )

    def file_location(self) -> FileLocation:
        return self

    @property
    def heading(self) -> str:
        """How a diagnostic names it."""
        return f"{self.file}:{self.line}:{self.column}"

    def instance(self, show: Show) -> str:
        start = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end_line != self.line:
            return f"{start} to {self.end_line}:{self.end_column}"
        return start if self.end_column == self.column else f"{start} to :{self.end_column}"


class WholeFile(FileLocation):
    """A file that has no lines."""

    __slots__ = ()

    def __new__(cls, file: str) -> Self:
        return super().__new__(cls, file, 0, 0)

    @property
    def heading(self) -> str:
        return self.file


class NameLocation(Location):
    __slots__ = ("name", "child")
    name: str
    child: Location

    def __new__(cls, name: str, child: Location = UNKNOWN) -> Self:
        return cls._intern(name, child.resolved())

    def file_location(self) -> FileLocation | None:
        return self.child.file_location()

    def instance(self, show: Show) -> str:
        name = quote(self.name)
        return name if self.child is UNKNOWN else f"{name}({_nested(self.child, show)})"


class CallSiteLocation(Location):
    __slots__ = ("callee", "caller")
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> Self:
        return cls._intern(callee.resolved(), caller.resolved())

    def file_location(self) -> FileLocation | None:
        return self.callee.file_location()

    def instance(self, show: Show) -> str:
        return f"callsite({_nested(self.callee, show)} at {_nested(self.caller, show)})"


class FusedLocation(Location):
    """Make one with `fuse`, which simplifies."""

    __slots__ = ("locations", "metadata")
    locations: tuple[Location, ...]
    metadata: Attribute | None

    def __new__(cls, locations: Iterable[Location], metadata: Attribute | None = None) -> Self:
        return cls._intern(tuple([location.resolved() for location in locations]), metadata)

    def file_location(self) -> FileLocation | None:
        return next(filter(None, (part.file_location() for part in self.locations)), None)

    def instance(self, show: Show) -> str:
        metadata = f"<{show(self.metadata)}>" if self.metadata else ""
        return f"fused{metadata}[{', '.join([_nested(part, show) for part in self.locations])}]"


def fuse(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
    """One location for several, without unknown ones, repeats, or nested fusions of its kind."""
    parts: dict[Location, None] = {}
    for written in locations:
        location = written.resolved()
        if isinstance(location, FusedLocation) and location.metadata is metadata:
            parts.update(dict.fromkeys(location.locations))
        elif location is not UNKNOWN:
            parts[location] = None
    if metadata is None and len(parts) <= 1:
        return next(iter(parts), UNKNOWN)
    return FusedLocation(parts or [UNKNOWN], metadata)


class Source:
    """An input file, or one chunk of it that starts at `first_line` and `first_column`."""

    __slots__ = ("name", "text", "first_line", "first_column", "_line_starts")

    def __init__(self, name: str, text: str, first_line: int = 1, first_column: int = 1) -> None:
        self.name = name
        self.text = text
        self.first_line, self.first_column = first_line, first_column
        self._line_starts: list[int] = []

    def locate(self, offset: int) -> FileLocation:
        """The line and the column, counted in bytes, of a position in `text`."""
        starts = self._starts()
        index = bisect_right(starts, offset, hi=len(starts) - 1) - 1
        column = offset - starts[index]
        if not self.text.isascii():
            column = len(to_bytes(self.text[starts[index] : offset]))
        column += 1 if index else self.first_column
        return FileLocation(self.name, self.first_line + index, column)

    def line_text(self, line: int) -> str | None:
        """A line without its ending, if this chunk has it."""
        starts, index = self._starts(), line - self.first_line
        if not 0 <= index < len(starts) - 1:
            return None
        return self.text[starts[index] : starts[index + 1] - 1].removesuffix("\r")

    def _starts(self) -> list[int]:
        if not self._line_starts:
            lengths = [len(line) + 1 for line in self.text.split("\n")]
            self._line_starts = list(accumulate(lengths, initial=0))
        return self._line_starts


class SourceLocation(Location):
    """A position in the text being read. Few are ever shown, so it is cheap and not interned."""

    __slots__ = ("source", "offset")

    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset

    def resolved(self) -> FileLocation:
        return self.source.locate(self.offset)

    def file_location(self) -> FileLocation:
        return self.resolved()

    def instance(self, show: Show) -> str:
        return self.resolved().instance(show)


class LocationReference(Location):
    """Stands for a `#loc` alias, which may be defined after its uses. It is not interned."""

    __slots__ = ("target",)

    def __init__(self) -> None:
        self.target: Location = UNKNOWN

    def resolved(self) -> Location:
        return self.target

    def file_location(self) -> FileLocation | None:
        return self.target.file_location()

    def instance(self, show: Show) -> str:
        return self.target.instance(show)
