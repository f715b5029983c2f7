"""What printing flags add for people to read: values' users, and names and paths from locations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..ir.attributes import quote
from ..ir.core import Op, Value
from ..ir.interned import Show
from ..ir.locations import CallSiteLocation, FileLocation, FusedLocation, Location, NameLocation

Text = Callable[[Any], str]  # Of a value, or of an op without results.


def argument_comment(argument: Value, text: Text) -> str:
    return f"// {text(argument)} is {'used by ' * argument.is_used}{_users(argument, text)}"


def op_comment(op: Op, text: Text) -> str:
    """Its users; or, if it has no results, the number by which others' comments know it."""
    if not op.results:
        return f" // id: {text(op)}" if op.operands else ""
    if not op.is_used:
        return " // unused"
    if len(op.results) > 1:
        return " // users: " + ", ".join([f"({_users(result, text)})" for result in op.results])
    users = _users(op.results[0], text)
    return f" // users: {users}" if "," in users else f" // user: {users}"


def _users(value: Value, text: Text) -> str:
    names = [text(part) for user in dict.fromkeys(value.users) for part in user.results or [user]]
    return ", ".join(names) or "unused"


def name_in(location: Location) -> str | None:
    """The first name in it, at any depth."""
    match location.resolved():
        case NameLocation(name=name):
            return name
        case CallSiteLocation(callee=callee, caller=caller):
            return name_in(callee) or name_in(caller)
        case FusedLocation(locations=parts):
            return next(filter(None, map(name_in, parts)), None)
    return None


def pretty_location(location: Location, show: Show) -> str:
    """Without keywords or quoted paths, so it cannot be read back."""
    match location:
        case FileLocation(file=file):
            return file + location.instance(show).removeprefix(quote(file))
        case NameLocation():
            return location.instance(show)
        case CallSiteLocation(callee=callee, caller=caller):
            is_one_frame = isinstance(callee, NameLocation) and isinstance(caller, FileLocation)
            return show(callee) + (" at " if is_one_frame else "\n at ") + show(caller)
        case FusedLocation():
            return location.instance(show).removeprefix("fused")
    return "[unknown]"
