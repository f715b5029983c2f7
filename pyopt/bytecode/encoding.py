"""Numbers the strings, types, attributes and resources that are written, and encodes each once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..ir.affine import AffineMap
from ..ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
    to_bytes,
)
from ..ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    Resource,
    SparseElementsAttr,
    pack_scalars,
    scalar_type,
)
from ..ir.interned import Attribute, Spelled, Type
from ..ir.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from ..ir.types import (
    NONE,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from .wire import FLOAT_CODES, SIGNEDNESS, AttributeCode, Buffer, Chunk, TypeCode

K = TypeVar("K")

_WORTH_COPYING = 4096  # Bytes. Larger constants are written from where they are.


class Numbering(dict[K, int]):
    """Numbers items in the order in which they are first asked for."""

    def __missing__(self, item: K) -> int:
        number = self[item] = len(self)
        return number


class Entries(dict[Any, int]):
    """Numbers types, or attributes, and keeps what each is written as."""

    def __init__(
        self, encode: Callable[[Buffer, Any], Chunk | None], spell: Callable[[Any], str]
    ) -> None:
        self._encode, self._spell = encode, spell
        self.sizes = Buffer()
        self._latest = Buffer()
        self.contents: list[Chunk] = [self._latest]

    def __missing__(self, item: Spelled) -> int:
        head = Buffer()
        tail = self._encode(head, item) or b""
        if not head:
            tail = to_bytes(self._spell(item)) + b"\0"
        self.sizes.flagged(len(head) + len(tail), head)
        self._latest += head
        if len(tail) < _WORTH_COPYING:
            self._latest += tail
        else:
            self._latest = Buffer()
            self.contents += (tail, self._latest)
        number = self[item] = len(self)
        return number


class Encoder:
    """What is not builtin is written as text, which every dialect reads."""

    def __init__(self) -> None:
        self.strings = Numbering[str]()
        self.resources = Numbering[Resource]()
        self.attributes = Entries(self._encode_attribute, self._text)
        self.types = Entries(self._encode_type, self._text)

    def _text(self, whole: Spelled) -> str:
        distinct = Numbering[Spelled]()

        def show(item: Spelled) -> str:
            if isinstance(item, DistinctAttr):
                return item.spell(show, str(distinct[item]))
            if isinstance(item, DenseResourceAttr):
                self.resources.setdefault(item.resource, len(self.resources))
            return item.spell(show)

        return show(whole)

    def _put(self, out: Buffer, *parts: object) -> None:
        """Numbers, types, attributes and sequences of them. A string goes as an attribute."""
        for part in parts:
            if isinstance(part, int):
                out.number(part)
            elif isinstance(part, str):
                out.number(self.attributes[StringAttr(part)])
            elif isinstance(part, Type):
                out.number(self.types[part])
            elif isinstance(part, tuple | list):
                self._put(out, len(part), *part)
            elif part is not None:
                out.number(self.attributes[part.resolved() if isinstance(part, Location) else part])

    def _encode_attribute(self, out: Buffer, attribute: Attribute) -> Chunk | None:
        """Writes nothing if there is no encoding. Returns what follows, if that may be large."""
        put, code = self._put, AttributeCode
        match attribute:
            case FileLocation(file=file, line=line, column=column):
                if attribute.end_line != line:
                    end = (attribute.end_line, attribute.end_column)
                    put(out, code.FILE_RANGE, file, (line, column, *end))
                elif attribute.end_column != column:
                    put(out, code.FILE_RANGE, file, (line, column, attribute.end_column))
                else:
                    put(out, code.FILE_POINT, file, line, column)
            case NameLocation():
                put(out, code.NAME, attribute.name, attribute.child)
            case CallSiteLocation():
                put(out, code.CALL_SITE, attribute.callee, attribute.caller)
            case FusedLocation(metadata=metadata):
                kind = code.FUSED_WITH_METADATA if metadata else code.FUSED
                put(out, kind, attribute.locations, metadata)
            case UnknownLocation():
                put(out, code.UNKNOWN)
            case StringAttr() if attribute.type is NONE:
                put(out, code.STRING, self.strings[attribute.value])
            case StringAttr():
                put(out, code.TYPED_STRING, self.strings[attribute.value], attribute.type)
            case IntegerAttr():
                put(out, code.INTEGER, attribute.type)
                out.bits(attribute.unsigned, attribute.type.width)
            case FloatAttr():
                put(out, code.FLOAT, attribute.type)
                out.bits(attribute.bits, attribute.type.width)
            case ArrayAttr():
                put(out, code.ARRAY, attribute.elements)
            case DictionaryAttr(items=items):
                put(out, code.DICTIONARY, len(items), *[part for item in items for part in item])
            case SymbolRefAttr(nested=()):
                put(out, code.FLAT_SYMBOL, attribute.root)
            case SymbolRefAttr():
                put(out, code.SYMBOL, attribute.root, [*map(SymbolRefAttr, attribute.nested)])
            case TypeAttr():
                put(out, code.TYPE, attribute.value)
            case UnitAttr():
                put(out, code.UNIT)
            case DistinctAttr():
                put(out, code.DISTINCT, attribute.referenced)
            case DenseResourceAttr():
                put(out, code.RESOURCE, attribute.type, self.resources[attribute.resource])
            case DenseArrayAttr(element=element, values=values):
                put(out, code.DENSE_ARRAY, element, len(values))
                out.blob(pack_scalars(values, scalar_type(element)))
            case DenseElementsAttr(raw=raw):
                put(out, code.DENSE, attribute.type, len(raw))
                return raw
            case DenseStringsAttr():
                strings = map(self.strings.__getitem__, attribute.strings)
                put(out, code.DENSE_STRINGS, attribute.type, attribute.is_splat, *strings)
            case SparseElementsAttr():
                put(out, code.SPARSE, attribute.type, attribute.indices, attribute.values)
        return None

    def _encode_type(self, out: Buffer, type: Type) -> None:
        put, code = self._put, TypeCode
        match type:
            case IntegerType():
                put(out, code.INTEGER, type.width << 2 | SIGNEDNESS.index(type.signedness))
            case IndexType():
                put(out, code.INDEX)
            case FloatType() if type.name in FLOAT_CODES:
                put(out, FLOAT_CODES[type.name])
            case NoneType():
                put(out, code.NONE)
            case FunctionType():
                put(out, code.FUNCTION, type.inputs, type.results)
            case TupleType():
                put(out, code.TUPLE, type.types)
            case ComplexType():
                put(out, code.COMPLEX, type.element)
            case TensorType(encoding=encoding):
                put(out, code.ENCODED_TENSOR if encoding else code.TENSOR, encoding)
                self._put_shape(out, type.shape, type.element)
            case UnrankedTensorType():
                put(out, code.UNRANKED_TENSOR, type.element)
            case MemRefType(memory_space=space):
                put(out, code.MEMREF_IN_SPACE if space else code.MEMREF, space)
                self._put_shape(out, type.shape, type.element)
                put(out, type.layout or AffineMap.identity(type.rank))
            case UnrankedMemRefType(memory_space=space):
                kind = code.UNRANKED_MEMREF_IN_SPACE if space else code.UNRANKED_MEMREF
                put(out, kind, space, type.element)
            case VectorType():
                put(out, code.SCALABLE_VECTOR if type.is_scalable else code.VECTOR)
                if type.is_scalable:
                    out.blob(bytes(type.scalable))
                self._put_shape(out, type.shape, type.element)

    def _put_shape(self, out: Buffer, shape: Iterable[int], element: Type) -> None:
        out.signed_numbers(shape)
        self._put(out, element)
