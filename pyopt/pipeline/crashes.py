"""Turning an unexpected exception into a located error."""

from __future__ import annotations

import os

from ..ir import Diagnostic, Op
from ..ir.locations import UNKNOWN, Location


def crash_diagnostic(error: Exception, activity: str, location: Location = UNKNOWN) -> Diagnostic:
    """Blames the op that the innermost frame with an `op` or a `self` was working on."""
    import traceback

    culprit, raised_at = None, ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        raised_at = f"{frame.f_code.co_filename}:{line}, in {frame.f_code.co_name}"
        for name in ("self", "op"):
            if isinstance(op := frame.f_locals.get(name), Op) and hasattr(op, "location"):
                culprit = op
    on_op = f" on '{culprit.name}'" if culprit else ""
    if culprit and culprit.location is not UNKNOWN:
        location = culprit.location
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    diagnostic = Diagnostic(f"{activity} failed{on_op}: {what}", location)
    if os.environ.get("PYOPT_TRACEBACK"):
        return diagnostic.note("".join(traceback.format_exception(error)).rstrip())
    return diagnostic.note(f"raised at {raised_at}; PYOPT_TRACEBACK=1 shows the traceback")
