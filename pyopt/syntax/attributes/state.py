"""What the types and attributes of one file share."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from ...ir.attributes import DistinctAttr
from ...ir.core import Attributes
from ...ir.elements import Resource
from ...ir.interned import Type
from ...ir.locations import LocationReference

if TYPE_CHECKING:
    from ..reader import Reader

Value = TypeVar("Value")


class AttributeState:
    def __init__(self) -> None:
        self.types: dict[str, Type] = {}  # By their text, like the next.
        self.dictionaries: dict[str, Attributes] = {}
        self.defined_dialects: dict[str, bool] = {}
        self.distinct: dict[int, DistinctAttr] = {}
        self.resources: dict[str, Resource] = {}
        self.external_resources: dict[str, dict[str, str]] = {}  # As they will be printed.
        # The `#loc` aliases that are used before their definitions, with the first use's offset.
        self.awaited_locations: dict[str, tuple[LocationReference, int]] = {}

    def resource(self, name: str) -> Resource:
        return self.resources.setdefault(name, Resource(name))


def read_once(
    r: Reader, guess: re.Match[str] | None, known: dict[str, Value], read: Callable[[Reader], Value]
) -> Value:
    """Reads a phrase, unless the same text has been read before.

    `guess` is a regular expression's idea of where the phrase ends. It may be wrong, since a text
    is remembered only once the grammar has agreed, but no phrase may continue a right one.
    """
    if guess is None:
        return read(r)
    value = known.get(guess[0])
    if value is None:
        value = read(r)
        if r.position == guess.end():
            known[guess[0]] = value
    else:
        r.position = guess.end()
    return value
