"""How an op's properties are encoded, which follows from its fields.

The attributes come first, in the order of their names. Then come the native properties, as they
are declared, and last the sizes of the operand groups.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ..ir.attributes import DenseArrayAttr, IntegerAttr
from ..ir.constraints import I32_ARRAY
from ..ir.core import Attributes
from ..ir.fields import Property, PropertyField
from ..ir.interned import Attribute
from ..ir.layout import SEGMENT_SIZES, Layout
from ..ir.native import Native
from ..ir.types import I32
from .decoding import Decoder
from .wire import SPARSE_SEGMENTS, Buffer, Cursor

Fields = Mapping[str, PropertyField[Any]]


def native_form(field: PropertyField[Any]) -> str | None:
    return field.kind.stored_as if isinstance(field.kind, Native) else None


class Schema(NamedTuple):
    fields: Fields  # In the order in which they are stored.
    segments: int  # How many operand groups have their sizes stored after them.

    @classmethod
    def of(
        cls, fields: Fields, segments: int, version: int, old_keys: Mapping[str, str] = {}
    ) -> Schema:
        """A renamed property has its place by its old key."""
        if segments and version < SPARSE_SEGMENTS:
            fields, segments = {**fields, SEGMENT_SIZES: Property(I32_ARRAY)}, 0
        keys = [key for key in fields if not native_form(fields[key])]
        keys.sort(key=lambda key: old_keys.get(key, key))
        keys += [key for key in fields if native_form(fields[key])]
        return cls({key: fields[key] for key in keys}, segments)

    def read(self, c: Cursor, decoder: Decoder) -> Attributes:
        properties: dict[str, Attribute] = {}
        for key, field in self.fields.items():
            if native_form(field) == "bool":
                properties[key] = field.kind.encode(bool(c.byte()))
            elif native_form(field) == "i32":
                properties[key] = IntegerAttr(c.number(), I32)
            else:
                index, is_there = c.flagged() if field.optional else (c.number(), True)
                if is_there:
                    properties[key] = decoder.attribute_at(c, index, Attribute)
            if key in properties and not field.kind.is_stored_as(properties[key]):
                raise c.error(f"'{key}' holds the wrong kind of attribute")
        if self.segments:
            properties[SEGMENT_SIZES] = DenseArrayAttr(I32, _read_sizes(c, self.segments))
        c.finish("the last property")
        return properties

    def write(self, properties: Attributes, numbers: Mapping[Attribute, int]) -> bytes:
        out = Buffer()
        for key, field in self.fields.items():
            value = properties.get(key)
            if native_form(field) == "bool":
                out.append(bool((value := value or field.default) and field.kind.decode(value)))
            elif native_form(field) == "i32":
                value = value or field.default
                out.number(value.unsigned if isinstance(value, IntegerAttr) else 0)
            elif field.optional:
                out.flagged(numbers[value] if value else 0, value)
            else:
                out.number(numbers[properties[key]])
        if self.segments:
            out.flagged(self.segments, False)
            for size in I32_ARRAY.decode(properties[SEGMENT_SIZES]):
                out.number(size)
        return bytes(out)


def segment_count(layout: Layout) -> int:
    return len(layout.operands) if layout.has_segments else 0


@cache
def schema_of(layout: Layout, version: int) -> Schema:
    return Schema.of(layout.properties, segment_count(layout), version)


def _read_sizes(c: Cursor, groups: int) -> list[int]:
    """Either the first sizes, or those that are not zero, each with its position."""
    sizes = [0] * groups
    count, is_sparse = c.flagged()
    shift = c.index(9, "segment") if is_sparse and count else 0
    for position in c.bounded(count):
        size = c.number()
        if is_sparse:
            size, position = divmod(size, 1 << shift)
        sizes[c.checked(position, groups, "segment")] = size
    return sizes
