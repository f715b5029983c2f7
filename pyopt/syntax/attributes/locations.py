"""Reads locations."""

from __future__ import annotations

import re
from sys import intern
from typing import TYPE_CHECKING

from ...ir.interned import Attribute
from ...ir.locations import (
    UNKNOWN,
    CallSiteLocation,
    FileLocation,
    Location,
    LocationReference,
    NameLocation,
    fuse,
)
from ..driver import phrase, rule
from ..expectations import expect
from ..tokens import HASH_ID, STRING, Token
from .numbers import magnitude

if TYPE_CHECKING:
    from ..reader import Reader

action = rule("attributes")

_match_alias = re.compile(r"\s*loc\s*\(\s*(#[\w$-]++)(?![.<])(\))?", re.ASCII).match
# The usual location is lexed in one step.
_POINT = r' loc\("([^"\\\n\v\f]*+)":([0-9]{1,9}+):([0-9]{1,9}+)\)'
_match_point = re.compile(_POINT).match
_match_definition = re.compile(rf"[ \r\n]*+(#[A-Za-z_]\w*+) ={_POINT}", re.ASCII).match
# A plain UNKNOWN would read as not yet located, and get the enclosing op's location.
_WRITTEN_UNKNOWN = LocationReference()
_STARTS: set[str | int] = {"unknown", "callsite", "fused", STRING, HASH_ID}


@phrase("LOCATION", {"loc"})
def read_location(r: Reader) -> Location:
    """That of an op or an argument. Only here may an alias be defined later in the file."""
    if alias := _match_alias(r.text, r.position):
        r.position = alias.end()
        if not alias[2] and not r.accept(")"):
            raise r.missing("expected ')' in location")
        return _aliased(r, alias[1], alias.start(1))
    if point := _match_point(r.text, r.position):
        r.position = point.end()
        return FileLocation(intern(point[1]), int(point[2]), int(point[3]))
    location: Location = r.run("attributes", "location")
    return _WRITTEN_UNKNOWN if location is UNKNOWN else location


def _aliased(r: Reader, name: str, offset: int) -> Location:
    if name not in r.aliases:
        return r.state.awaited_locations.setdefault(name, (LocationReference(), offset))[0]
    location = _named_location(r, name, offset)
    return _WRITTEN_UNKNOWN if location is UNKNOWN else location


def read_file_locations(r: Reader) -> None:
    """Reads lines such as `#loc7 = loc("a.py":3:4)`, of which there may be one for each op."""
    text, aliases = r.text, r.aliases
    while (found := _match_definition(text, r.position)) and found[1] not in aliases:
        name, file, line, column = found.groups()
        aliases[name] = FileLocation(intern(file), int(line), int(column))
        r.position = found.end()


def resolve_awaited_locations(r: Reader) -> None:
    for name, (reference, offset) in r.state.awaited_locations.items():
        if name not in r.aliases:
            raise r.error("operation location alias was never defined", offset)
        reference.target = _named_location(r, name, offset)


def _named_location(r: Reader, name: str, offset: int) -> Location:
    location = r.aliases[name]
    if not isinstance(location, Location):
        raise r.error(f"expected location, but found '{location}'", offset)
    return location


@phrase("INSTANCE", _STARTS)
def read_instance(r: Reader) -> object:
    kind, word, _ = r.peek()
    if word not in _STARTS and kind not in _STARTS:
        raise r.missing("expected location instance")
    return r.run_nested("attributes", "instance", "locations")


@action
def unknown(r: Reader) -> Location:
    return UNKNOWN


@action
def aliased_location(r: Reader, attribute: Attribute) -> Location:
    if not isinstance(attribute, Location):
        raise r.error(f"expected location attribute, but got{attribute}")
    return attribute


@action
def name_location(r: Reader, name: str, child: Location | None) -> Location:
    return NameLocation(name, child or UNKNOWN)


_BAD_LINE = "expected integer line number in FileLineColRange"
_BAD_COLUMN = "expected integer column number in FileLineColRange"


def _position(r: Reader, token: Token, message: str) -> int:
    number = magnitude(token[0])
    if number >= 2**32:
        raise r.error(message, token[1])
    return number


@action
def line(r: Reader, token: Token) -> int:
    return _position(r, token, _BAD_LINE)


@action
def column(r: Reader, token: Token) -> int:
    return _position(r, token, _BAD_COLUMN)


@action
def point(r: Reader, file: str, line: int, column: int | None) -> Location:
    return FileLocation(file, line, column or 0)


@action
def span(
    r: Reader, file: str, line: int, column: int, end_line: int | None, end_column: int
) -> Location:
    return FileLocation(file, line, column, end_line, end_column)


@action
def call_site(r: Reader, callee: Location, caller: Location) -> Location:
    return CallSiteLocation(callee, caller)


@action
def fused(r: Reader, metadata: Attribute | None, locations: list[Location]) -> Location:
    return fuse(locations, metadata)


expect("attributes", "location", "'('", "expected '(' in location")
expect("attributes", "location", "')'", "expected ')' in location")
expect("attributes", "name_location", "')'", "expected ')' after child location of NameLoc")
expect("attributes", "line", "INTEGER", _BAD_LINE)
expect("attributes", "column", "INTEGER", _BAD_COLUMN)
expect("attributes", "span", "':'", "expected either integer or `:` post `to` in FileLineColRange")
expect("attributes", "call_site", "'('", "expected '(' in callsite location")
expect("attributes", "call_site", "'at'", "expected 'at' in callsite location")
expect("attributes", "call_site", "')'", "expected ')' in callsite location")
expect("attributes", "fused", "'>'", "expected '>' after fused location metadata")
expect("attributes", "fused", "'['", "expected '[' in fused location")
expect("attributes", "fused", "']'", "expected ']' in fused location")
