"""Finds what the ops of a file refer to by number: strings, names, entries and resources."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ..context import SYNTAXES
from ..ir.attributes import from_bytes, quote
from ..ir.elements import Resource
from ..syntax.aliases import blob_text
from . import wire
from .wire import Cursor, Section, Unreadable

THIS_RELEASE = int(SYNTAXES[-1])
_LONGEST_NAME = 1024  # Or else a few bytes could ask for any number of copies of a long string.


class OpName(NamedTuple):
    name: str
    was_registered: bool  # If so, its dialect chose how its properties are encoded.


class Header(NamedTuple):
    version: int
    producer: str

    @classmethod
    def read(cls, file: Cursor) -> Header:
        file.take(len(wire.MAGIC))
        return cls(file.number(), from_bytes(file.terminated()))

    @property
    def release(self) -> int:
        """The MLIR whose ops the file holds; today's, unless the producer says otherwise."""
        found = re.search(r"MLIR ?([0-9]{2})(?![0-9])", self.producer)
        return int(found[1]) if found else THIS_RELEASE


class Tables:
    def __init__(self, header: Header, file: Cursor) -> None:
        if header.version > wire.NEWEST_VERSION:
            newest = f"pyopt reads versions 0 to {wire.NEWEST_VERSION}"
            raise Unreadable(f"bytecode version {header.version} is too new: {newest}", 4)
        self.version, self.release = header.version, header.release
        self.data = file.data
        self._sections: dict[Section, Cursor] = {}
        while file.left:
            section, contents = file.section()
            if self._sections.setdefault(section, contents) is not contents:
                raise contents.error(f"section {section} appears twice")
        self.strings: list[str] = []
        self.dialects: list[str] = []
        self.op_names: list[OpName] = []
        # For each attribute and then each type, the dialect that encoded it; None for text.
        self.encodings: list[str | None] = []
        self.properties: list[Cursor] = []
        self.resources: list[Resource] = []
        self.external_resources: dict[str, dict[str, str]] = {}  # As they will be printed.
        self._read_strings(self._section(Section.STRINGS))
        self._read_names(self._section(Section.NAMES))
        self._read_entries(self._section(Section.ENTRY_SIZES), self._section(Section.ENTRIES))
        if self.version >= wire.PROPERTIES and (table := self._section(Section.PROPERTIES)).left:
            self.properties = [table.part(table.number()) for _ in table.count()]
        if self._sections.keys() & {Section.RESOURCES, Section.RESOURCE_SIZES}:
            sizes, values = self._section(Section.RESOURCE_SIZES), self._section(Section.RESOURCES)
            self._read_resources(sizes, values)
        self.ir = self._section(Section.IR)

    def string(self, cursor: Cursor) -> str:
        return self.strings[cursor.index(len(self.strings), "string")]

    def _section(self, section: Section) -> Cursor:
        if section not in self._sections:
            raise Unreadable(f"section {section} is missing", len(self.data))
        return self._sections[section]

    def _dialect(self, cursor: Cursor) -> str:
        return self.dialects[cursor.index(len(self.dialects), "dialect")]

    def _flagged_string(self, cursor: Cursor, since: int) -> tuple[str, bool]:
        index, flag = cursor.flagged() if self.version >= since else (cursor.number(), 0)
        return self.strings[cursor.checked(index, len(self.strings), "string")], bool(flag)

    def _read_strings(self, table: Cursor) -> None:
        sizes = table.numbers()
        self.strings = [from_bytes(table.take(size)[:-1]) for size in reversed(sizes)]
        table.finish("the strings")

    def _read_names(self, table: Cursor) -> None:
        for _ in table.count():
            dialect, has_version = self._flagged_string(table, wire.DIALECT_VERSIONS)
            self.dialects.append(dialect)
            if has_version:  # Only the dialect could say what it means, and none of ours has one.
                table.nested(Section.DIALECT_VERSION)
        if self.version >= wire.OPTIONAL_LOCATIONS:
            table.number()  # How many names follow.
        while table.left:
            dialect = self._dialect(table)
            for _ in table.count():
                name, was_registered = self._flagged_string(table, wire.PROPERTIES)
                if len(dialect) + len(name) > _LONGEST_NAME:
                    raise table.error(f"an op's name has over {_LONGEST_NAME} characters")
                self.op_names.append(
                    OpName(f"{dialect}.{name}" if name else dialect, was_registered)
                )

    def _read_entries(self, table: Cursor, contents: Cursor) -> None:
        self.attribute_count, self.type_count = len(table.count()), len(table.count())
        sizes: list[int] = []  # Each with a flag, for an entry that is not text.
        while table.left:
            dialect, group = self._dialect(table), table.numbers()
            self.encodings += [dialect if size & 1 else None for size in group]
            sizes += group
        self.starts = list(accumulate([size >> 1 for size in sizes], initial=contents.at))
        if len(sizes) != self.attribute_count + self.type_count or self.starts[-1] > contents.end:
            raise table.error("the sizes of the attributes and types do not add up")

    def _read_resources(self, sizes: Cursor, values: Cursor) -> None:
        for _ in sizes.count():
            group = self.external_resources.setdefault(self.string(sizes), {})
            for key, kind, value in self._resource_group(sizes, values):
                group[key] = self._external_text(kind, value)
        while sizes.left:
            dialect = self._dialect(sizes)
            for key, kind, value in self._resource_group(sizes, values):
                if dialect != "builtin" or kind != wire.BLOB:
                    raise value.error(
                        f"unexpected resource {quote(key)} of dialect {quote(dialect)}"
                    )
                self.resources.append(Resource(key, *_blob(value)) if value.left else Resource(key))

    def _resource_group(self, sizes: Cursor, values: Cursor) -> Iterator[tuple[str, int, Cursor]]:
        for _ in sizes.count():
            key, size, kind = self.string(sizes), sizes.number(), sizes.byte()
            yield key, kind, values.part(size)

    def _external_text(self, kind: int, value: Cursor) -> str:
        match kind:
            case wire.BLOB:
                return blob_text(*_blob(value))
            case wire.BOOLEAN:
                return "true" if value.byte() else "false"
            case wire.STRING:
                return quote(self.string(value))
        raise value.error(f"unknown kind of resource {kind}")


def _blob(value: Cursor) -> tuple[memoryview, int]:
    alignment, size = value.number(), value.number()
    value.align(alignment)
    return value.view(size), alignment
