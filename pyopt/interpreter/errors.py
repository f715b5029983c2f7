"""Why a run may stop. The machine adds the location of the op that was running."""

from __future__ import annotations

from ..ir import Diagnostic
from ..ir.locations import Location


class Stopped(Diagnostic):
    """A run ended early."""

    printed: str = ""  # What it had printed by then.


class Trap(Stopped):
    """The program did something that has no defined result."""


class SizeTrap(Trap):
    """A size was `found` where `wanted` would have done, or anything above it if `is_bound`.

    Input generation learns from these.
    """

    def __init__(self, message: str, found: int, wanted: int, is_bound: bool = False) -> None:
        super().__init__(message)
        self.found, self.wanted, self.is_bound = found, wanted, is_bound


class UndefinedUse(Trap):
    """An undefined value was used where it decides something."""

    def __init__(self) -> None:
        super().__init__("control flow or an address depends on an undefined value")


class Unsupported(Stopped):
    """The interpreter does not know what an op or a type means."""


class OverBudget(Stopped):
    """The run would take more steps or elements than it was allowed."""


def located(text: str, location: Location) -> str:
    """For a verdict, which is one line."""
    place = location.file_location()
    return f"{text} ({place.heading})" if place else text


def explained(stop: Diagnostic) -> str:
    return located(stop.message, stop.location)
