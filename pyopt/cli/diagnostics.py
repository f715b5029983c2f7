"""Showing diagnostics as mlir-opt does: the message, the source line and a caret."""

from __future__ import annotations

import os
from contextlib import suppress

from ..documents import encode
from ..ir import Diagnostic
from ..ir.locations import UNKNOWN, CallSiteLocation, Location, Source
from ..syntax.printer import print_in_diagnostic
from .process import write_error

_COLOURS = {"error": "red", "warning": "magenta", "remark": "blue", "note": "cyan"}
_LONGEST_LINE = 2000  # Of a longer line, such as a large constant's, only a window is shown.
_CALLERS_SHOWN = 10


def uses_colour() -> bool:
    return os.isatty(2) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def styled(text: str, colour: str | None = None) -> str:
    """Bold and coloured, if standard error is a terminal that wants it."""
    if not uses_colour():
        return text
    import click

    return click.style(text, fg=colour, bold=True)


class DiagnosticPrinter:
    """A handler that writes to standard error, quoting from `source`."""

    def __init__(self, source: Source | None = None, *, show_ops: bool = True) -> None:
        self.source = source
        self.show_ops = show_ops

    def __call__(self, diagnostic: Diagnostic) -> None:
        location = diagnostic.location
        notes = [(caller, "called from") for caller in _callers(location)]
        if diagnostic.op is not None and self.show_ops:
            with suppress(Exception):  # A failed pass may have left it unprintable.
                op = print_in_diagnostic(diagnostic.op)
                notes.append((location, f"see current operation: {op}"))
        notes += [(note.location, note.message) for note in diagnostic.notes]
        parts = [self._render(location, diagnostic.severity, diagnostic.message, quote=True)]
        for place, message in notes:
            is_elsewhere = place.file_location() != location.file_location()
            parts.append(self._render(place, "note", message, quote=is_elsewhere))
            location = place
        write_error("".join(parts))

    def _render(self, location: Location, severity: str, message: str, *, quote: bool) -> str:
        place = location.file_location()
        if place is not None:
            where = f"{place.heading}: "
        else:
            where = "<unknown>:0: "
            message = message if location is UNKNOWN else f"{location}: {message}"
        heading = f"{styled(where)}{styled(f'{severity}: ', _COLOURS[severity])}{styled(message)}\n"
        if quote and place and self.source and place.file == self.source.name:
            line = self.source.line_text(place.line)
            if line is not None:
                return heading + _with_caret(line, place.column)
        return heading


def _callers(location: Location) -> list[Location]:
    callers: list[Location] = []
    while isinstance(location, CallSiteLocation) and len(callers) < _CALLERS_SHOWN:
        location = location.caller
        callers.append(location)
    return callers


def _with_caret(line: str, byte_column: int) -> str:
    column = len(encode(line)[: max(byte_column - 1, 0)].decode(errors="replace"))
    if len(line) > _LONGEST_LINE:
        start = max(0, column - 60)
        line, column = f"{'...' if start else ''}{line[start : start + 120]}...", column - start
        column += 3 if start else 0
    indent = " " * len(line[:column].expandtabs())
    return f"{line.expandtabs()}\n{indent}{styled('^', 'green')}\n"
