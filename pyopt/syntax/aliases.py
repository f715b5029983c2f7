"""Spells types and attributes for one file, and writes the aliases and resources they need.

An alias's number depends on all the others, so while ops are being printed it is only a *mark*:
an index between two NULs, which printed text never has. `finish` fills the marks in.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ..ir.attributes import UNIT, DistinctAttr, OpaqueAttr, keyword_or_quoted
from ..ir.elements import DenseResourceAttr, ElementsAttr, Resource
from ..ir.interned import Show, Spelled, Type
from ..ir.locations import Location
from ..ir.opaque import DialectAttr
from ..ir.types import TupleType
from .annotations import pretty_location

if TYPE_CHECKING:
    from .printer import PrintOptions

ResourceGroups = Mapping[str, Mapping[str, str]]  # The printed values, by group and by key.

# By class name, so that a file without affine maps does not load them.
_PREFIXES = {"AffineMap": "#map", "IntegerSet": "#set"}


class Texts(dict[object, str]):
    """A cache whose hits cost one subscript."""

    def __init__(self, spell: Callable[[Any], str]) -> None:
        self._spell = spell

    def __missing__(self, item: object) -> str:
        text = self[item] = self._spell(item)
        return text


def _prefix(item: Spelled) -> str | None:
    """What the item's alias starts with, if it is of a kind that gets one."""
    if isinstance(item, Type):
        return "!tuple" if isinstance(item, TupleType) and len(item.types) > 16 else None
    if isinstance(item, Location):
        return "#loc"
    if isinstance(item, DialectAttr):
        return item.alias_prefix
    if isinstance(item, DistinctAttr) and item.referenced is not UNIT:
        return "#distinct"
    if isinstance(item, OpaqueAttr) and item.dialect == "sparse_tensor":
        return "#sparse" if item.body.startswith("encoding<") else None
    return _PREFIXES.get(type(item).__name__)


class _Alias:
    __slots__ = ("prefix", "definition", "depth", "at_top", "mark", "name")

    def __init__(self, prefix: str, definition: str, depth: int) -> None:
        self.prefix = prefix
        self.definition = definition
        self.depth = depth  # Greater than that of any alias in the definition.
        self.at_top = False  # Those that only ops' locations need go after the ops.
        self.mark = self.name = ""


class Speller:
    def __init__(self, options: PrintOptions) -> None:
        self.options = options
        self._aliases: dict[Spelled, _Alias] = {}  # In the order of first use.
        self._depths: dict[Spelled, int] = {}  # Of all that is or contains an alias.
        self._marks: list[Callable[[], str]] = []
        self._distinct: dict[Spelled, int] = {}
        self._resources: dict[Resource, None] = {}
        self._filled = Texts(lambda index: self._fill(self._marks[int(index)]()))
        self._leading = Texts(partial(self._spell, at_top=True))
        self._trailing = Texts(partial(self._spell, at_top=False))
        self._borrowing = Texts(lambda item: self._mark(partial(self._borrow, item)))

    def text(self, item: Spelled) -> str:
        return self._leading[item]

    def borrowing(self, item: Spelled) -> str:
        """The text for a place that uses aliases if they exist, but does not cause them."""
        return self._borrowing[item]

    def op_location(self, location: Location) -> str:
        text = self._trailing[location.resolved()]
        if self.options.pretty_debug_info:
            return pretty_location(location.resolved(), self._trailing.__getitem__)
        return text if self.options.local_scope else f"loc({text})"

    def argument_location(self, location: Location) -> str:
        """Written out, although it gets an alias."""
        location = location.resolved()
        self.text(location)
        return self.spell_out(location, self.text)

    def finish(self, body: str, external: ResourceGroups | None = None) -> str:
        """The whole file around the printed ops."""
        if self.options.local_scope:
            return self._fill(body)
        aliases = sorted(self._aliases.values(), key=lambda alias: (alias.depth, alias.prefix))
        counts: dict[str, int] = {}
        top: list[str] = []
        bottom: list[str] = []
        for alias in aliases:
            number = counts[alias.prefix] = counts.get(alias.prefix, -1) + 1
            alias.name = self.alias_name(alias.prefix, number)
            (top if alias.at_top else bottom).append(f"{alias.name} = {alias.definition}\n")
        text = self._fill("".join([*top, body, "\n", *bottom]))
        return text + self._metadata(external or {})

    def alias_name(self, prefix: str, number: int) -> str:
        return f"{prefix}{number or ''}"

    def spell_out(self, item: Spelled, show: Show) -> str:
        """The item's text without an alias of its own."""
        if isinstance(item, ElementsAttr):
            return f"{self.untyped_elements(item)} : {show(item.type)}"
        if isinstance(item, DistinctAttr):
            numbers = self._distinct
            return item.spell(show, self._mark(lambda: str(numbers.setdefault(item, len(numbers)))))
        if self.options.pretty_debug_info and isinstance(item, Location):
            return pretty_location(item, show)
        return item.spell(show)

    def untyped_elements(self, item: ElementsAttr) -> str:
        if isinstance(item, DenseResourceAttr):
            return item.literal() + self._mark(
                lambda: self._resources.setdefault(item.resource) or ""
            )
        limit = self.options.elide_elements
        if limit is not None and not item.is_splat and item.type.num_elements > limit:
            return "dense_resource<__elided__>"
        return item.literal(self.options.hex_above if self.options.hex_above >= 0 else None)

    def _spell(self, item: Spelled, at_top: bool) -> str:
        texts, depth = self._leading if at_top else self._trailing, 0

        def show(part: Spelled) -> str:
            nonlocal depth
            text = texts[part]
            depth = max(depth, self._depths.get(part, 0))
            return text

        text = self.spell_out(item, show)
        prefix = None if self.options.local_scope else _prefix(item)
        if prefix or depth:
            self._depths[item] = depth + 1
        if prefix is None:
            return text
        alias = self._aliases.setdefault(item, _Alias(prefix, text, depth))
        alias.at_top |= at_top
        alias.mark = alias.mark or self._mark(lambda: alias.name)
        return alias.mark

    def _borrow(self, item: Spelled) -> str:
        alias = self._aliases.get(item)
        return alias.name if alias else self.spell_out(item, self._borrow)

    def _mark(self, text: Callable[[], str]) -> str:
        self._marks.append(text)
        return f"\0{len(self._marks) - 1}\0"

    def _fill(self, text: str) -> str:
        """From left to right, which is the order of distinct attributes and of resources."""
        if "\0" not in text:
            return text
        pieces = text.split("\0")
        pieces[1::2] = map(self._filled.__getitem__, pieces[1::2])
        return "".join(pieces)

    def _metadata(self, external: ResourceGroups) -> str:
        blobs = {
            resource.name: blob_text(resource.data, resource.alignment)
            for resource in self._resources
            if resource.data is not None
        }
        sections = {
            "dialect_resources": self._groups({"builtin": blobs}),
            "external_resources": self._groups(external),
        }
        text = _entries(sections, "  ")
        # As in mlir-opt, the brackets stay if every resource is elided.
        return f"\n{{-#\n{text}\n#-}}\n" if blobs or any(external.values()) else ""

    def _groups(self, groups: ResourceGroups) -> str:
        limit = self.options.elide_resources
        texts = {}
        for name, values in groups.items():
            kept = {
                key: text for key, text in values.items() if limit is None or len(text) <= limit
            }
            texts[name] = _braced(_entries(kept, "      "), "    ")
        return _braced(_entries(texts, "    "), "  ")


def blob_text(data: bytes | memoryview, alignment: int) -> str:
    return f'"0x{alignment.to_bytes(4, "little").hex().upper()}{data.hex().upper()}"'


def _entries(texts: Mapping[str, str], indent: str) -> str:
    lines = [f"{indent}{keyword_or_quoted(key)}: {text}" for key, text in texts.items() if text]
    return ",\n".join(lines)


def _braced(entries: str, indent: str) -> str:
    return entries and f"{{\n{entries}\n{indent}}}"
