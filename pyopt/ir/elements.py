"""Constant tensors and vectors: dense, sparse, or kept in a resource."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Self

from .attributes import (
    ArrayAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypedAttr,
    keyword_or_quoted,
    quote,
    wrap_integer,
)
from .digits import to_decimal
from .interned import Attribute, Type
from .types import ComplexType, FloatType, IndexType, IntegerType, RankedType, ShapedType

HEX_ABOVE = 100  # A constant of more elements than this prints as a string of hex digits.
_UNSIGNED_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}

ScalarType = IntegerType | IndexType | FloatType


def is_numeric(element: Type) -> bool:
    """Whether dense elements of the type are numbers. Those of any other type are strings."""
    return isinstance(element, (ScalarType, ComplexType))


def scalar_type(element: Type) -> ScalarType:
    """The type of a number, or of either part of a complex one."""
    scalar = element.element if isinstance(element, ComplexType) else element
    assert isinstance(scalar, ScalarType), element
    return scalar


@cache
def storage_size(element: Type) -> int:
    """The bytes that one element takes in `DenseElementsAttr.data`."""
    size = (scalar_type(element).width + 7) // 8 or 1
    return 2 * size if isinstance(element, ComplexType) else size


def pack_scalars(words: Sequence[int], scalar: ScalarType) -> bytes:
    """The storage of integers, or of the bits of floats."""
    size, mask = storage_size(scalar), (1 << scalar.width) - 1
    if code := _UNSIGNED_CODES.get(size):
        return struct.pack(f"<{len(words)}{code}", *[word & mask for word in words])
    return b"".join([(word & mask).to_bytes(size, "little") for word in words])


def unpack_scalars(data: bytes, scalar: ScalarType) -> Sequence[int]:
    """The bits of each number."""
    size, mask = storage_size(scalar), (1 << scalar.width) - 1
    words: Sequence[int]
    if code := _UNSIGNED_CODES.get(size):
        words = struct.unpack(f"<{len(data) // size}{code}", data)
    else:
        words = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    return words if scalar.width == 8 * size else [word & mask for word in words]


def pack_bits(flags: bytes) -> bytes:
    """Eight `i1` elements a byte, the first in the lowest bit, as hex constants have them."""
    digits = flags[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits or b"0", 2).to_bytes((len(flags) + 7) // 8, "little")


def unpack_bits(packed: bytes, count: int) -> bytes:
    digits = f"{int.from_bytes(packed, 'little'):0{count}b}".encode()
    return digits[::-1][:count].translate(bytes.maketrans(b"01", b"\0\1"))


class ElementsAttr(TypedAttr):
    __slots__ = ("type",)
    type: RankedType

    @property
    def is_splat(self) -> bool:
        """Whether one stored element stands for all."""
        return False

    def literal(self, hex_above: int | None = HEX_ABOVE) -> str:
        raise NotImplementedError


class DenseElementsAttr(ElementsAttr):
    """Numbers in row-major order, or only one if all are the same.

    `data` has each number in little-endian order, in whole bytes: an `i1` takes one. As an
    attribute, a complex element is an array of its two parts.
    """

    __slots__ = ("data",)
    data: bytes

    def __new__(cls, type: ShapedType, data: bytes) -> Self:
        size = storage_size(type.element)
        first = data[:size]
        if len(data) > size and data.endswith(first) and data == first * (len(data) // size):
            data = first
        return cls._intern(type, data)

    @classmethod
    def of(cls, type: ShapedType, elements: Iterable[Attribute]) -> Self:
        words = [word for element in elements for word in _words(element)]
        return cls(type, pack_scalars(words, scalar_type(type.element)))

    @classmethod
    def of_integers(cls, type: ShapedType, values: Iterable[int]) -> Self:
        return cls(type, pack_scalars(list(values), scalar_type(type.element)))

    @classmethod
    def splat_of(cls, type: ShapedType, element: Attribute) -> Self:
        return cls.of(type, [element])

    @classmethod
    def from_raw(cls, type: RankedType, raw: bytes) -> Self | None:
        """From what `raw` gives; None if that has the wrong size."""
        count, size = type.num_elements, storage_size(type.element)
        if not _is_bit(type.element):
            return cls(type, raw) if len(raw) in (size, size * count) else None
        if raw in (b"\x00", b"\xff"):
            return cls(type, bytes([raw[0] & 1]))
        return cls(type, unpack_bits(raw, count)) if len(raw) == (count + 7) // 8 else None

    @property
    def raw(self) -> bytes:
        """`data` as hex constants and bytecode have it, with single bits packed."""
        if not _is_bit(self.type.element):
            return self.data
        return pack_bits(self.data * 8 if self.is_splat else self.data)

    @property
    def is_splat(self) -> bool:
        return len(self.data) == storage_size(self.type.element)

    @property
    def splat(self) -> Attribute:
        """The element of a splat."""
        return self.element(0)

    def element(self, flat_index: int) -> Attribute:
        size = storage_size(self.type.element)
        start = 0 if len(self.data) == size else flat_index * size
        return self._decode(self.data[start : start + size])[0]

    def elements(self) -> list[Attribute]:
        """Every element, even of a splat: mind the size."""
        stored = self._decode(self.data)
        return stored * self.type.num_elements if self.is_splat else stored

    def integers(self) -> list[int]:
        """Every element of an integer constant, read as `IntegerAttr.value` is."""
        scalar = self.type.element
        assert isinstance(scalar, IntegerType | IndexType), scalar
        stored = [wrap_integer(word, scalar) for word in unpack_scalars(self.data, scalar)]
        return stored * self.type.num_elements if self.is_splat else stored

    def reshaped(self, type: ShapedType) -> Self:
        """The same bytes under another shape, or under another element type of the same width."""
        return self._intern(type, self.data)

    def literal(self, hex_above: int | None = HEX_ABOVE) -> str:
        return f"dense<{self.contents(hex_above)}>"

    def contents(self, hex_above: int | None) -> str:
        """The text between the angle brackets."""
        element = self.type.element
        if not self.is_splat and hex_above is not None and self.type.num_elements > hex_above:
            return f'"0x{self.raw.hex().upper()}"'
        scalar = scalar_type(element)
        words, spell = unpack_scalars(self.data, scalar), _scalar_speller(scalar)
        texts = list(map(cache(spell) if len(words) > 1 else spell, words))
        if isinstance(element, ComplexType):
            texts = [f"({real},{imaginary})" for real, imaginary in zip(texts[::2], texts[1::2])]
        return _bracketed(texts, self.type.shape)

    def _decode(self, data: bytes) -> list[Attribute]:
        scalar = scalar_type(self.type.element)
        make = FloatAttr.from_bits if isinstance(scalar, FloatType) else IntegerAttr
        numbers: list[Attribute] = [make(word, scalar) for word in unpack_scalars(data, scalar)]
        if isinstance(self.type.element, ComplexType):
            return [ArrayAttr(parts) for parts in zip(numbers[::2], numbers[1::2])]
        return numbers


def _is_bit(element: Type) -> bool:
    return isinstance(element, IntegerType) and element.width == 1


def _words(element: Attribute) -> list[int]:
    if isinstance(element, ArrayAttr):
        return [word for part in element.elements for word in _words(part)]
    if isinstance(element, FloatAttr):
        return [element.bits]
    assert isinstance(element, IntegerAttr), element
    return [element.value]


def _scalar_speller(scalar: ScalarType) -> Callable[[int], str]:
    if isinstance(scalar, FloatType):
        return scalar.format.text
    if scalar.width == 1:
        return lambda bit: "true" if bit else "false"
    return lambda bits: to_decimal(wrap_integer(bits, scalar))


def _bracketed(texts: list[str], shape: Sequence[int]) -> str:
    """Nested lists of the elements; a splat has no brackets."""
    if len(texts) > 1:
        for size in reversed(shape):
            texts = [f"[{', '.join(texts[at : at + size])}]" for at in range(0, len(texts), size)]
    return "".join(texts)


class DenseStringsAttr(ElementsAttr):
    """Dense elements of a type that is not a number."""

    __slots__ = ("strings",)
    strings: tuple[str, ...]

    def __new__(cls, type: ShapedType, strings: Sequence[str]) -> Self:
        return cls._intern(type, tuple(strings[:1] if len(set(strings)) == 1 else strings))

    @property
    def is_splat(self) -> bool:
        return len(self.strings) == 1

    def element(self, flat_index: int) -> Attribute:
        return StringAttr(self.strings[0 if self.is_splat else flat_index], self.type.element)

    def literal(self, hex_above: int | None = HEX_ABOVE) -> str:
        return f"dense<{self.contents(hex_above)}>"

    def contents(self, hex_above: int | None) -> str:
        return _bracketed(list(map(quote, self.strings)), self.type.shape)


class SparseElementsAttr(ElementsAttr):
    """Zero, except that each row of `indices` names the place of one of the `values`."""

    __slots__ = ("indices", "values")
    indices: DenseElementsAttr
    values: DenseElementsAttr | DenseStringsAttr

    def __new__(
        cls,
        type: ShapedType,
        indices: DenseElementsAttr,
        values: DenseElementsAttr | DenseStringsAttr,
    ) -> Self:
        return cls._intern(type, indices, values)

    def coordinates(self) -> list[tuple[int, ...]]:
        flat, rank = self.indices.integers(), self.type.rank
        return [tuple(flat[n * rank : (n + 1) * rank]) for n in range(self.indices.type.shape[0])]

    def at(self, coordinates: Sequence[int]) -> Attribute:
        for position, stored in enumerate(self.coordinates()):
            if stored == tuple(coordinates):
                return self.values.element(position)
        element = self.type.element
        if not is_numeric(element):
            return StringAttr("", element)
        return DenseElementsAttr(self.type, bytes(storage_size(element))).splat

    def literal(self, hex_above: int | None = HEX_ABOVE) -> str:
        if self.indices.type.num_elements == 0:
            return "sparse<>"
        return f"sparse<{self.indices.contents(None)}, {self.values.contents(hex_above)}>"


class Resource:
    """A named blob. The `{-# #-}` section at the end of a file fills it in, or nothing does."""

    __slots__ = ("name", "data", "alignment")

    def __init__(
        self, name: str, data: bytes | memoryview | None = None, alignment: int = 1
    ) -> None:
        self.name = name
        self.data = data  # From bytecode, a view of the file.
        self.alignment = alignment


class DenseResourceAttr(ElementsAttr):
    __slots__ = ("resource",)
    resource: Resource

    def __new__(cls, type: ShapedType, resource: Resource) -> Self:
        return cls._intern(type, resource)

    @property
    def blob(self) -> bytes | memoryview | None:
        """Laid out like `DenseElementsAttr.data`, if the file has it."""
        return self.resource.data

    @property
    def whole_blob(self) -> bytes | memoryview | None:
        """The `blob`, if it has just the size that the type asks for."""
        blob, element = self.blob, self.type.element
        size = storage_size(element) if is_numeric(element) else 0
        return blob if blob is not None and len(blob) == size * self.type.num_elements else None

    def literal(self, hex_above: int | None = HEX_ABOVE) -> str:
        return f"dense_resource<{keyword_or_quoted(self.resource.name)}>"
