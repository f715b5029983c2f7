"""Located messages. Errors are raised; warnings and remarks go to the current handler."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal, Self

from .locations import UNKNOWN, Location

if TYPE_CHECKING:
    from .core import Op

Severity = Literal["error", "warning", "remark", "note"]


class Diagnostic(Exception):
    """A message about a place in the input, and perhaps about an op there."""

    def __init__(
        self,
        message: str,
        location: Location = UNKNOWN,
        severity: Severity = "error",
        op: Op | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.location = location
        self.severity = severity
        self.op = op
        self.notes: list[Diagnostic] = []

    def note(self, message: str, location: Location | None = None) -> Self:
        """Attaches a note, by default at the same place."""
        self.notes.append(Diagnostic(message, location or self.location, "note"))
        return self

    def __str__(self) -> str:
        place = self.location.file_location()
        where = place.heading if place else "<unknown>:0"
        return "\n".join([f"{where}: {self.severity}: {self.message}", *map(str, self.notes)])


Handler = Callable[[Diagnostic], None]
_handler: ContextVar[Handler | None] = ContextVar("handler", default=None)


def report(diagnostic: Diagnostic) -> None:
    """Shows a diagnostic and carries on."""
    handler = _handler.get()
    if handler:
        handler(diagnostic)
    else:
        print(diagnostic, file=sys.stderr)


@contextmanager
def reporting_to(handler: Handler) -> Iterator[None]:
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)
