"""Reads a file's types and attributes, each when it is first used."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable
from typing import Any, TypeVar

from ..ir.attributes import (
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    from_bytes,
    quote,
    wrap_integer,
)
from ..ir.diagnostics import Diagnostic
from ..ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    SparseElementsAttr,
    is_numeric,
    storage_size,
    unpack_scalars,
)
from ..ir.interned import Attribute, Show, Spelled, Type
from ..ir.locations import (
    UNKNOWN,
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    Source,
)
from ..ir.types import (
    DYNAMIC,
    I64,
    INDEX,
    NONE,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    RankedType,
    TupleType,
)
from ..syntax.attributes import types as checked
from ..syntax.reader import Reader
from ..syntax.tokens import END
from .tables import Tables
from .wire import FLOAT_CODES, SIGNEDNESS, AttributeCode, Cursor, TypeCode, Unreadable

S = TypeVar("S", bound=Spelled)

_DEEPEST = 1000  # Of types and attributes inside each other, which printing recurses through.
_FLOATS = {int(code): FloatType(name) for name, code in FLOAT_CODES.items()}
_NOWHERE = ("", 0)  # A token for the checks that text shares, whose errors are moved to the file.


_SHORT_NUMBER = b"(?:%b)" % b"|".join(
    b"[%b]%b" % (re.escape(bytes(range(1 << more, 256, 2 << more))), b"." * more)
    for more in range(3)
)
_match_point = re.compile(
    b"%c(%b)(%b{2})" % (2 * AttributeCode.FILE_POINT + 1, _SHORT_NUMBER, _SHORT_NUMBER), re.DOTALL
).fullmatch


class _StoredPoint(Location):
    """A line and a column that are still encoded. Few are ever shown, so it is not interned."""

    __slots__ = ("file", "numbers")

    def __init__(self, file: str, numbers: bytes) -> None:
        self.file, self.numbers = file, numbers

    def resolved(self) -> FileLocation:
        c = Cursor(self.numbers, 0, len(self.numbers))
        return FileLocation(self.file, c.number(), c.number())

    def file_location(self) -> FileLocation:
        return self.resolved()

    def instance(self, show: Show) -> str:
        return self.resolved().instance(show)


class Decoder:
    def __init__(self, tables: Tables, allow_unregistered: bool) -> None:
        self.tables = tables
        self.text_reader = Reader(Source("", ""), allow_unregistered)
        self.text_reader.state.resources.update({r.name: r for r in tables.resources})
        self._attributes: list[Any] = [None] * tables.attribute_count
        self._types: list[Any] = [None] * tables.type_count
        self._files: dict[bytes, str] = {}
        self._heights: dict[Spelled, int] = {}
        self._tallest = 0  # Of the parts of the entry being read.
        self._depth = 0

    def attribute(self, c: Cursor, cls: type[S]) -> S:
        return self.attribute_at(c, c.number(), cls)

    def attribute_at(self, c: Cursor, index: int, cls: type[S]) -> S:
        known = self._attributes
        if index >= len(known):
            raise c.error(f"invalid attribute index {index}")
        if known[index] is None:
            known[index] = self._read(index, "attribute", self._attribute)
        return self._use(c, known[index], cls)

    def location(self, c: Cursor) -> Location:
        """Like `attribute`, but quick for the point in a file that each op tends to have."""
        index, tables = c.number(), self.tables
        if index < tables.attribute_count and tables.encodings[index] == "builtin":
            point = _match_point(tables.data, tables.starts[index], tables.starts[index + 1])
            if point:
                if (file := self._files.get(point[1])) is None:
                    file = self._files[point[1]] = self._name(Cursor(tables.data, *point.span(1)))
                return _StoredPoint(file, point[2])
        return self.attribute_at(c, index, Location)

    def types(self, c: Cursor) -> list[Type]:
        known, types = self._types, []
        for index in c.numbers():  # A comprehension is slower on so few.
            types.append((index < len(known) and known[index]) or self.type_at(c, index))
        return types

    def type(self, c: Cursor, cls: Any = Type) -> Any:
        return self.type_at(c, c.number(), cls)

    def type_at(self, c: Cursor, index: int, cls: Any = Type) -> Any:
        known = self._types
        if index >= len(known):
            raise c.error(f"invalid type index {index}")
        if known[index] is None:
            known[index] = self._read(len(self._attributes) + index, "type", self._type)
        return self._use(c, known[index], cls)

    def _use(self, c: Cursor, item: Spelled, cls: builtins.type[S]) -> S:
        if not isinstance(item, cls):
            raise c.error(f"unexpected {item.__class__.__name__}")
        if self._depth and self._heights[item] > self._tallest:
            self._tallest = self._heights[item]
        return item

    def _read(self, entry: int, what: str, decode: Callable[[Cursor], Spelled]) -> Spelled:
        tables = self.tables
        start, dialect = tables.starts[entry], tables.encodings[entry]
        c = Cursor(tables.data, start, tables.starts[entry + 1])
        if dialect is not None and dialect != "builtin":
            raise c.error(f"cannot read the {what} encoding of dialect {quote(dialect)}")
        outer, self._tallest = self._tallest, 0
        self._depth += 1
        try:
            if self._depth <= _DEEPEST:
                item = decode(c) if dialect else self._parse(c, what)
        except Diagnostic as error:
            raise Unreadable(error.message, start) from None
        if max(self._depth - 1, self._tallest) >= _DEEPEST:
            raise c.error(f"types and attributes nest more than {_DEEPEST} deep")
        if c.at < c.end:
            raise c.error(f"unexpected bytes after the {what}")
        self._heights[item], self._tallest = self._tallest + 1, outer
        self._depth -= 1
        return item

    def _parse(self, c: Cursor, what: str) -> Spelled:
        reader = self.text_reader.reader_of(Source("", from_bytes(c.terminated())))
        reader.state.distinct.clear()  # Their numbers hold within one text.
        item: Spelled = reader.read_phrase(what.upper())
        if reader.peek()[0] != END or reader.state.awaited_locations:
            raise reader.error(f"unexpected text in the {what}")
        return item

    # Attributes.

    def _attribute(self, c: Cursor) -> Attribute:
        match code := c.number():
            case AttributeCode.FILE_POINT:
                return FileLocation(self._name(c), c.number(), c.number())
            case AttributeCode.STRING:
                return StringAttr(self.tables.string(c))
            case AttributeCode.INTEGER:
                type = self.type(c, IntegerType | IndexType)
                return IntegerAttr(c.bits(type.width), type)
            case AttributeCode.FLOAT:
                type = self.type(c, FloatType)
                return FloatAttr.from_bits(c.bits(type.width), type)
            case AttributeCode.NAME:
                return NameLocation(self._name(c), self.attribute(c, Location))
            case AttributeCode.CALL_SITE:
                return CallSiteLocation(self.attribute(c, Location), self.attribute(c, Location))
            case AttributeCode.FUSED:
                return FusedLocation(self._list(c, Location))
            case AttributeCode.FUSED_WITH_METADATA:
                return FusedLocation(self._list(c, Location), self.attribute(c, Attribute))
            case AttributeCode.FILE_RANGE:
                return self._file_range(c)
            case AttributeCode.UNKNOWN:
                return UNKNOWN
            case AttributeCode.ARRAY:
                return ArrayAttr(self._list(c, Attribute))
            case AttributeCode.DICTIONARY:
                entries = {self._name(c): self.attribute(c, Attribute) for _ in c.count()}
                if "" in entries:
                    raise c.error("expected valid attribute name")
                return DictionaryAttr(entries)
            case AttributeCode.TYPED_STRING:
                return StringAttr(self.tables.string(c), self.type(c))
            case AttributeCode.FLAT_SYMBOL:
                return SymbolRefAttr(self._name(c))
            case AttributeCode.SYMBOL:
                return SymbolRefAttr(self._name(c), [s.root for s in self._list(c, SymbolRefAttr)])
            case AttributeCode.TYPE:
                return TypeAttr(self.type(c))
            case AttributeCode.UNIT:
                return UNIT
            case AttributeCode.DISTINCT:
                return DistinctAttr(self.attribute(c, Attribute))
            case AttributeCode.RESOURCE:
                type, resources = self.type(c, RankedType), self.tables.resources
                return DenseResourceAttr(type, resources[c.index(len(resources), "resource")])
            case AttributeCode.DENSE_ARRAY:
                return self._dense_array(c)
            case AttributeCode.DENSE:
                type = self._static_type(c, numeric=True)
                dense = DenseElementsAttr.from_raw(type, c.take(c.number()))
                if dense is None:
                    raise c.error("the size of the elements does not fit their type")
                return dense
            case AttributeCode.DENSE_STRINGS:
                type = self._static_type(c, numeric=False)
                count = c.bounded(1 if c.number() else type.num_elements)
                return DenseStringsAttr(type, [self.tables.string(c) for _ in count])
            case AttributeCode.SPARSE:
                return self._sparse(c)
        raise c.error(f"unknown encoding {code} of a builtin attribute")

    def _name(self, c: Cursor) -> str:
        return self.attribute(c, StringAttr).value

    def _list(self, c: Cursor, cls: Any) -> list[Any]:
        return [self.attribute(c, cls) for _ in c.count()]

    def _file_range(self, c: Cursor) -> FileLocation:
        file = self._name(c)
        match c.numbers():
            case [line, column, end_line, end_column]:
                return FileLocation(file, line, column, end_line, end_column)
            case [line, column, end_column]:
                return FileLocation(file, line, column, line, end_column)
            case numbers if len(numbers) <= 2:
                return FileLocation(file, *[*numbers, 0, 0][:2])
        raise c.error("a range in a file has at most four numbers")

    def _static_type(self, c: Cursor, *, numeric: bool | None = None) -> RankedType:
        type: RankedType = self.type(c, RankedType)
        if not type.is_static or numeric not in (None, is_numeric(type.element)):
            raise c.error("invalid type for these elements")
        return type

    def _dense_array(self, c: Cursor) -> DenseArrayAttr:
        element, count = self.type(c, IntegerType | FloatType), c.number()
        data = c.take(c.number())
        if (element.width % 8 and element.width != 1) or len(data) != count * storage_size(element):
            raise c.error("the size of the array does not fit its type")
        words = unpack_scalars(data, element)
        if isinstance(element, IntegerType):
            words = [wrap_integer(word, element) for word in words]
        return DenseArrayAttr(element, words)

    def _sparse(self, c: Cursor) -> SparseElementsAttr:
        type, indices = self._static_type(c), self.attribute(c, DenseElementsAttr)
        values = self.attribute(c, Attribute)
        if isinstance(values, DenseElementsAttr | DenseStringsAttr) and values.type.rank == 1:
            count = values.type.shape[0]
            shapes = [(count, type.rank), *[(count,)] * (type.rank == 1)]
            fits = indices.type.element is I64 and indices.type.shape in shapes
            if fits and values.type.element is type.element:
                stored = unpack_scalars(indices.data, I64) if count else ()
                places = list(stored) * (type.rank if indices.is_splat else 1)
                if all(place < type.shape[i % type.rank] for i, place in enumerate(places)):
                    return SparseElementsAttr(type, indices, values)
        raise c.error("the sparse elements do not fit their type")

    # Types. Those with rules are made by the actions that make them from text.

    def _type(self, c: Cursor) -> Type:
        r = self.text_reader
        match code := c.number():
            case TypeCode.INTEGER:
                width, signedness = divmod(c.number(), 4)
                if width > IntegerType.MAX_WIDTH or signedness >= len(SIGNEDNESS):
                    raise c.error("invalid integer type")
                return IntegerType(width, SIGNEDNESS[signedness])
            case TypeCode.INDEX:
                return INDEX
            case TypeCode.NONE:
                return NONE
            case TypeCode.FUNCTION:
                return FunctionType(self._type_list(c), self._type_list(c))
            case TypeCode.TUPLE:
                return TupleType(self._type_list(c))
            case TypeCode.COMPLEX:
                return checked.complex_type(r, 0, self.type(c))
            case TypeCode.TENSOR | TypeCode.ENCODED_TENSOR:
                encoding = None if code == TypeCode.TENSOR else self.attribute(c, Attribute)
                return checked.tensor_type(r, _shape(c), 0, self.type(c), encoding)
            case TypeCode.UNRANKED_TENSOR:
                return checked.tensor_type(r, None, 0, self.type(c), None)
            case TypeCode.MEMREF | TypeCode.MEMREF_IN_SPACE:
                return self._memref(c, ranked=True, in_space=code != TypeCode.MEMREF)
            case TypeCode.UNRANKED_MEMREF | TypeCode.UNRANKED_MEMREF_IN_SPACE:
                return self._memref(c, ranked=False, in_space=code != TypeCode.UNRANKED_MEMREF)
            case TypeCode.VECTOR | TypeCode.SCALABLE_VECTOR:
                return self._vector(c, is_scalable=code != TypeCode.VECTOR)
        if code not in _FLOATS:
            raise c.error(f"unknown encoding {code} of a builtin type")
        return _FLOATS[code]

    def _type_list(self, c: Cursor) -> list[Type]:
        return [self.type(c) for _ in c.count()]

    def _memref(self, c: Cursor, *, ranked: bool, in_space: bool) -> Type:
        r = self.text_reader
        space = [self.attribute(c, Attribute)] if in_space else []
        shape = _shape(c) if ranked else None
        element = checked.memref_element(r, 0, self.type(c))
        layout = [self.attribute(c, Attribute)] if ranked else []
        if not all(map(checked.is_layout, layout)) or any(map(checked.is_layout, space)):
            raise c.error("invalid layout or memory space in memref type")
        return checked.memref_type(r, _NOWHERE, shape, element, [*layout, *space])

    def _vector(self, c: Cursor, *, is_scalable: bool) -> Type:
        count = c.count() if is_scalable else range(0)
        # In MLIR 16 the scalable dimensions were the last ones, so there was only their count.
        is_counted = self.tables.release <= 16 or not is_scalable
        flags = [is_counted or bool(c.byte()) for _ in count]
        shape = _shape(c)
        if is_counted:
            flags = [False] * (len(shape) - len(flags)) + flags
        if len(flags) != len(shape) or DYNAMIC in shape:
            raise c.error("invalid dimensions in vector type")
        return checked.vector_type(self.text_reader, _NOWHERE, (shape, flags), self.type(c))


def _shape(c: Cursor) -> list[int]:
    shape = [c.signed() for _ in c.count()]
    if any(DYNAMIC < size < 0 for size in shape):
        raise c.error("invalid dimension")
    return shape
