"""Reads an op by precedent: as a copy of one whose text was the same but for its *names*, which
are those of its values, and its locations.

Real IR repeats a few texts thousands of times, and the grammar would make the same op of each, so
what it made once is recorded, with any small regions. The guess at an op's text may be wrong, since
nothing is recorded unless the grammar ends the op just there. Whatever is unusual, and every
error, is left to the grammar.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, count
from operator import itemgetter
from typing import TYPE_CHECKING

from ..ir.core import Block, Op, Region, Value
from ..ir.interned import Type
from ..ir.locations import Location, SourceLocation
from .attributes.locations import read_location
from .tokens import NAME, SKIPPED, STRING_LITERAL, repeated

if TYPE_CHECKING:
    from .reader import Reader

# The next line, and if it opens a region, the few lines up to the `}` that is indented as it is.
# The token after them counts too, since an op ends only at one that it has no use for.
_LINE = r"[^\n]{0,2000}+"
_LINE_ENDS = repeated(r"[ \r]*+(?://[^\n\r]*+)?\n", "+")
_INNER_LINES = repeated(rf"\n\1[ ^]{_LINE}", "{0,40}")
_REGIONS = repeated(rf"(?<=\{{){_INNER_LINES}\n\1\}}{_LINE}")
_guess_op = re.compile(
    rf"{_LINE_ENDS}( *+)({_LINE}{_REGIONS})"
    rf'(?=\n{SKIPPED}([%}}^"]|[\w$.]++))',
    re.ASCII,
).match
_PLACE = repeated(r'[^()"\n]|"[^"\\\n]*+"')
# Into *parts*: text, name, text...
_split_at_names = re.compile(rf"({NAME}| loc\({_PLACE}\))", re.ASCII).split
_split_at_values = re.compile(f"({NAME})", re.ASCII).split  # Much quicker, if that is all.
_find_location = re.compile(r"\bloc\b").search
_sigil = itemgetter(0)
_PATIENCE = 200  # After so many texts in a row that are new, only one in `_STRIDE` is looked up.
_STRIDE = 31  # A prime, so that it does not keep step with a layer's ops.
_MOST_NAMES = 250  # Recording takes quadratic time.

Name = int  # A position among the names in an op's text.
Slot = int  # A position among an op's inputs and, after them, the values that it defines.
Place = Location | Name | tuple[int, int]  # Fixed, a name, or a part and an offset into it.
Definition = tuple[Type, Name | None]


class Precedents:
    """Those for the ops of one file that have one default dialect and one depth."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], _Precedent | None] = {}
        self._met: set[int] = set()  # A text that never recurs is not worth recording.
        self._misses = 0

    def read_ops(self, r: Reader, read_by_grammar: Callable[[], Op | None]) -> int:
        """Reads ops for as long as their texts recur. Gives how many the grammar is to read."""
        self._misses += 1
        while guess := _guess_op(r.text, r.position):
            _, text, following = guess.groups()
            is_located = " loc(" in text
            parts = _split_at_names(text) if is_located else _split_at_values(text)
            names = parts[1::2]
            firsts: dict[str, Name] = {}
            sharing = map(firsts.setdefault, names, count())  # Where each name first occurs.
            key = (*parts[::2], *sharing, following, *map(_sigil, names if is_located else ()))
            starts = [*accumulate(map(len, parts), initial=guess.start(2))]
            if precedent := self._known.get(key):
                if not precedent.follow(r, names, starts):
                    break
            elif hash(key) in self._met and key not in self._known and (op := read_by_grammar()):
                try:
                    self._known[key] = _Precedent(r, op, parts, starts)
                except _UnusualError:
                    self._known[key] = None
            else:
                self._met.add(hash(key))
                break
            self._misses = 0
        return _STRIDE if self._misses > _PATIENCE else 1


class _UnusualError(Exception):
    """The op is not one to copy."""


class _Precedent:
    """An op's recipe, and what the names in its text must mean for that to apply."""

    def __init__(self, r: Reader, op: Op, parts: list[str], starts: list[int]) -> None:
        end = r.position
        if end != starts[0] + len("".join(parts).rstrip()) or _may_quote_a_name(parts):
            raise _UnusualError
        if len(parts) > 2 * _MOST_NAMES:
            raise _UnusualError
        self.trailing_spaces = starts[-1] - end
        self.numbered: list[tuple[Name, str]] = []  # Further names, such as `%x` and `#1`.
        self.inputs: list[tuple[Name, Type]] = []
        self.definitions: list[Name] = []
        self._located = 0
        self._names, self._starts = parts[1::2], starts
        self._unexplained = set(self._names)
        self._slots: dict[Value, Slot] = {}
        self._locations = {
            _location(name, self._names, r, starts): name
            for name, text in enumerate(self._names)
            if text[0] != "%" and self._names.index(text) == name
        }
        r.position = end
        if self._locations and any(map(_find_location, parts[::2])):
            raise _UnusualError  # One that is no name could be taken for one that is.
        for value in dict.fromkeys(value for inner in op.walk() for value in inner.operands):
            if value.owner is not op and not op.defines(value):
                self._slots[value] = len(self._slots)
                self.inputs.append((self._name(value), value.type))
        self.recipe = _Recipe(op, self)
        if self._unexplained or self._located != sum(name[0] != "%" for name in self._names):
            raise _UnusualError
        # Each named result, and the part that names it.
        self.results = [
            (value.index, parts.index(value.name.partition("#")[0]))
            for value in op.results
            if value.name
        ]

    def follow(self, r: Reader, names: list[str], starts: list[int]) -> bool:
        """Adds a copy of the op, unless one of the names is undefined, mistyped or taken."""
        for name, number in self.numbered:
            names.append(names[name] + number)
        visible, values = r.visible, []
        for name, type in self.inputs:
            value = visible.get(names[name])
            if value is None or value.type is not type:
                return False
            values.append(value)
        for name in self.definitions:
            if names[name] in visible:
                return False
        op = self.recipe.make(values, names, r, starts)
        (r.scope.block or r.start_block(Block())).append(op)
        for index, part in self.results:
            value = op.results[index]
            r.define(value.name or "", starts[part], value)
        r.position = starts[-1] - self.trailing_spaces
        return True

    # Recording.

    def slot(self, value: Value) -> Slot:
        if value not in self._slots:  # It is used before its definition.
            raise _UnusualError
        return self._slots[value]

    def definition(self, value: Value) -> Definition:
        self._slots[value] = len(self._slots)
        if value.name is None:
            return value.type, None
        self.definitions.append(self._name(value))
        return value.type, self.definitions[-1]

    def place(self, location: Location) -> Place:
        if (name := self._locations.get(location)) is not None:
            self._unexplained.discard(self._names[name])
            self._located += 1
            return name
        if not isinstance(location, SourceLocation):
            return location
        part = bisect_right(self._starts, location.offset) - 1
        return part, location.offset - self._starts[part]

    def _name(self, value: Value) -> Name:
        name, mark, number = (value.name or "").partition("#")
        if name not in self._names:
            raise _UnusualError
        self._unexplained.discard(name)
        if not mark:
            return self._names.index(name)
        self.numbered.append((self._names.index(name), mark + number))
        return len(self._names) + len(self.numbered) - 1


def _may_quote_a_name(parts: list[str]) -> bool:
    """In a string, or in the `<...>` of an unknown type or attribute, a name is mere text."""
    texts = [re.sub(STRING_LITERAL, "", text) if '"' in text else text for text in parts[::2]]
    return any('"' in t or t.count("<") + t.count("->") != t.count(">") for t in texts)


class _Recipe:
    """How to make an op. Like the grammar it begins with the regions, so uses keep their order."""

    def __init__(self, op: Op, precedent: _Precedent) -> None:
        if op.successors or any(len(region.blocks) > 1 for region in op.regions):
            raise _UnusualError
        if len(op.regions) > 1 and any(field.variadic for field in op.layout().regions):
            raise _UnusualError  # They may be written in another order.
        self.regions = [
            [
                (
                    [(*precedent.definition(a), precedent.place(a.location)) for a in b.arguments],
                    [_Recipe(inner, precedent) for inner in b],
                )
                for b in region.blocks
            ]
            for region in op.regions
        ]
        self.kind, self.properties, self.attributes = type(op), op.properties, op.attributes
        self.operands = [precedent.slot(value) for value in op.operands]
        names = [precedent.definition(value)[1] for value in op.results]
        self.result_names = [(i, name) for i, name in enumerate(names) if name is not None]
        self.result_types = op.result_types
        self.place = precedent.place(op.location)

    def make(self, values: list[Value], names: list[str], r: Reader, starts: list[int]) -> Op:
        """Appends to `values` those that the op defines."""
        regions = []
        for blocks in self.regions:
            regions.append(region := Region())
            for arguments, recipes in blocks:
                block = region.append(Block())
                for type, name, place in arguments:
                    value = block.add_argument(type, _location(place, names, r, starts))
                    value.name = None if name is None else names[name]
                    values.append(value)
                for recipe in recipes:
                    block.append(recipe.make(values, names, r, starts))
        op = object.__new__(self.kind)
        operands = map(values.__getitem__, self.operands)
        op.assemble(operands, self.result_types, self.properties, self.attributes, regions)
        op.location = _location(self.place, names, r, starts)
        values += (results := op.results)
        for index, name in self.result_names:
            results[index].name = names[name]
        return op


def _location(place: Place, names: list[str], r: Reader, starts: list[int]) -> Location:
    if isinstance(place, tuple):
        return SourceLocation(r.source, starts[place[0]] + place[1])
    if isinstance(place, int):
        r.position = starts[2 * place + 1]
        return read_location(r)
    return place
