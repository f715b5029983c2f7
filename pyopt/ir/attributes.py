"""The builtin attributes, but for those in `elements`, `locations` and `affine`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Self

from .digits import to_decimal
from .floats import FloatFormat
from .interned import Attribute as Attribute
from .interned import Show, Type
from .opaque import DialectAttr, Read, qualified
from .types import F64, I1, I64, NONE, FloatType, IndexType, IntegerType, size_text

_ESCAPES = [
    "\\\\" if byte == 0x5C else chr(byte) if 32 <= byte < 127 and byte != 0x22 else f"\\{byte:02X}"
    for byte in range(256)
]


def to_bytes(text: str) -> bytes:
    """Strings hold any bytes: those that are not UTF-8 are kept as lone surrogates."""
    return text.encode("utf-8", "surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def quote(text: str) -> str:
    """A string literal."""
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return '"' + "".join(map(_ESCAPES.__getitem__, to_bytes(text))) + '"'


def keyword_or_quoted(name: str) -> str:
    is_keyword = name.isascii() and (
        name.isidentifier() or name.replace(".", "0").replace("$", "0").isidentifier()
    )
    return name if is_keyword else quote(name)


def symbol_name(name: str) -> str:
    return "@" + keyword_or_quoted(name) if name else "@<<INVALID EMPTY SYMBOL>>"


class TypedAttr(Attribute):
    """An attribute that is a value of some type, and so can be a constant."""

    __slots__ = ()
    type: Type

    def literal(self) -> str:
        """The text before the ` : type`."""
        raise NotImplementedError

    def spell(self, show: Show) -> str:
        return self.literal() if self.type is NONE else f"{self.literal()} : {show(self.type)}"


class IntegerAttr(TypedAttr):
    """`value` wraps to the width. It reads as signed, unless the type is unsigned or `i1`."""

    __slots__ = ("value", "type")
    value: int
    type: IntegerType | IndexType

    def __new__(cls, value: int, type: Type) -> Self:
        known: Self | None = cls._instances.get((value, type))
        if known is not None:
            return known
        assert isinstance(type, IntegerType | IndexType), type
        return cls._intern(wrap_integer(int(value), type), type)

    @property
    def signed(self) -> int:
        width = self.type.width
        return self.value - (1 << width) if width and self.value >> width - 1 > 0 else self.value

    @property
    def unsigned(self) -> int:
        return self.value if self.value >= 0 else self.value + (1 << self.type.width)

    def literal(self) -> str:
        if self.type is I1:
            return "true" if self.value else "false"
        return to_decimal(self.value)

    def spell(self, show: Show) -> str:
        return self.literal() if self.type is I1 else f"{self.literal()} : {show(self.type)}"


def wrap_integer(value: int, type: IntegerType | IndexType) -> int:
    """The `value` of `IntegerAttr(value, type)`."""
    width = type.width
    value &= (1 << width) - 1
    if value and value >> width - 1 and type.signedness != "u" and type is not I1:
        return value - (1 << width)
    return value


TRUE, FALSE = IntegerAttr(1, I1), IntegerAttr(0, I1)


class FloatAttr(TypedAttr):
    """Keeps the exact bits, so zeros and NaNs of different bits are different attributes."""

    __slots__ = ("bits", "type", "_value")
    bits: int
    type: FloatType
    _value: float

    def __new__(cls, value: float, type: Type) -> Self:
        assert isinstance(type, FloatType), type
        return cls._intern(type.format.from_float(float(value)), type)

    @classmethod
    def from_bits(cls, bits: int, type: Type) -> Self:
        return cls._intern(bits, type)

    @property
    def format(self) -> FloatFormat:
        return self.type.format

    @property
    def value(self) -> float:
        """Exact, except that f80 and f128 are rounded."""
        try:
            return self._value
        except AttributeError:
            self._value = self.format.to_float(self.bits)
            return self._value

    def literal(self) -> str:
        return self.format.text(self.bits)


def without_default_type(attribute: Attribute, show: Show) -> str:
    """The text in an array or a memref type, where `: i64` and `: f64` go without saying."""
    if isinstance(attribute, IntegerAttr) and attribute.type is I64:
        return attribute.literal()
    if isinstance(attribute, FloatAttr) and attribute.type is F64:
        text = attribute.literal()
        if not text.startswith("0x"):
            return text
    return show(attribute)


class StringAttr(TypedAttr):
    __slots__ = ("value", "type")
    value: str

    def __new__(cls, value: str, type: Type | None = None) -> Self:
        return cls._intern(value, type or NONE)

    def literal(self) -> str:
        return quote(self.value)


class UnitAttr(Attribute):
    __slots__ = ()

    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, show: Show) -> str:
        return "unit"


UNIT = UnitAttr()


class TypeAttr(Attribute):
    __slots__ = ("value",)
    value: Type

    def __new__(cls, value: Type) -> Self:
        return cls._intern(value)

    def spell(self, show: Show) -> str:
        return show(self.value)


class ArrayAttr(Attribute):
    __slots__ = ("elements",)
    elements: tuple[Attribute, ...]

    def __new__(cls, elements: Iterable[Attribute]) -> Self:
        return cls._intern(tuple(elements))

    def spell(self, show: Show) -> str:
        return f"[{', '.join([without_default_type(item, show) for item in self.elements])}]"


class DictionaryAttr(Attribute):
    __slots__ = ("items", "_entries")
    items: tuple[tuple[str, Attribute], ...]
    _entries: dict[str, Attribute]

    def __new__(cls, mapping: Mapping[str, Attribute]) -> Self:
        return cls._intern(tuple(sorted(mapping.items())))

    @property
    def entries(self) -> dict[str, Attribute]:
        """Sorted by name. Everyone shares this dictionary: copy it to change it."""
        try:
            return self._entries
        except AttributeError:
            self._entries = dict(self.items)
            return self._entries

    def spell(self, show: Show) -> str:
        return dictionary_text(self.items, show)


def dictionary_text(items: Iterable[tuple[str, Attribute]], show: Show) -> str:
    entries = [
        keyword_or_quoted(name) if value is UNIT else f"{keyword_or_quoted(name)} = {show(value)}"
        for name, value in items
    ]
    return "{" + ", ".join(entries) + "}"


class SymbolRefAttr(Attribute):
    """`@root::@nested`."""

    __slots__ = ("root", "nested")
    root: str
    nested: tuple[str, ...]

    def __new__(cls, root: str, nested: Iterable[str] = ()) -> Self:
        return cls._intern(root, tuple(nested))

    def spell(self, show: Show) -> str:
        return "::".join(map(symbol_name, (self.root, *self.nested)))


class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`. The `values` of an array of floats are their bits."""

    __slots__ = ("element", "values")
    element: Type
    values: tuple[int, ...]

    def __new__(cls, element: Type, values: Iterable[int]) -> Self:
        return cls._intern(element, tuple(values))

    def spell(self, show: Show) -> str:
        element = self.element
        if not self.values:
            return f"array<{show(element)}>"
        if isinstance(element, FloatType):
            texts = [element.format.text(bits) for bits in self.values]
        elif isinstance(element, IntegerType) and element.width == 1:
            texts = ["true" if value else "false" for value in self.values]
        else:
            texts = [to_decimal(value) for value in self.values]
        return f"array<{show(element)}: {', '.join(texts)}>"


class StridedLayoutAttr(Attribute):
    __slots__ = ("strides", "offset")
    strides: tuple[int, ...]
    offset: int

    def __new__(cls, strides: Iterable[int], offset: int = 0) -> Self:
        return cls._intern(tuple(strides), offset)

    def spell(self, show: Show) -> str:
        offset = f", offset: {size_text(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(size_text, self.strides))}]{offset}>"


class DistinctAttr(Attribute):
    """Equal to nothing but itself. The printer numbers those that it meets."""

    __slots__ = ("referenced",)
    referenced: Attribute

    def __new__(cls, referenced: Attribute = UNIT) -> Self:
        attribute = object.__new__(cls)
        attribute.referenced = referenced
        return attribute

    def spell(self, show: Show, number: str = "0") -> str:
        return f"distinct[{number}]<{'' if self.referenced is UNIT else show(self.referenced)}>"


class OpaqueAttr(TypedAttr):
    """Of a dialect that pyopt does not define: `#gpu.thread<x>` has the body `thread<x>`."""

    __slots__ = ("dialect", "body", "type")
    dialect: str
    body: str

    def __new__(cls, dialect: str, body: str, type: Type | None = None) -> Self:
        return cls._intern(dialect, body, type or NONE)

    def literal(self) -> str:
        return "#" + qualified(self.dialect, self.body)


class EnumAttr(DialectAttr):
    """One of some named cases.

    class IteratorType(EnumAttr):
        mnemonic = "linalg.iterator_type"
        cases = ("parallel", "reduction")
    """

    __slots__ = ("value",)
    value: str
    cases: ClassVar[tuple[str, ...]]
    cpp_name: ClassVar[str] = ""  # What mlir-opt's messages call it: "::mlir::utils::IteratorType".

    def __new__(cls, value: str) -> Self:
        if value not in cls.cases:
            raise _unknown_case(cls.cpp_name or cls.mnemonic, cls.cases)
        return cls._intern(value)

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        return cls(_case_name(body))

    @property
    def bare(self) -> str:
        return self.value

    def spell(self, show: Show) -> str:
        return f"#{self.mnemonic}<{self.value}>"


class FlagsAttr(DialectAttr):
    """Any number of named cases: `FastMath("nnan", "ninf")`. `&` and `|` combine them.

    class FastMath(FlagsAttr):
        mnemonic = "arith.fastmath"
        cases = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
        everything = "fast"
    """

    __slots__ = ("value",)
    value: tuple[str, ...]  # In the order of `cases`.
    cases: ClassVar[tuple[str, ...]]
    nothing: ClassVar[str] = "none"
    everything: ClassVar[str | None] = None
    separator: ClassVar[str] = ","
    cpp_name: ClassVar[str] = ""

    def __new__(cls, *names: str) -> Self:
        known = (cls.nothing, *cls.cases, *filter(None, [cls.everything]))
        if any(name not in known for name in names):
            raise _unknown_case(cls.cpp_name or cls.mnemonic, known)
        if cls.everything in names:
            return cls._intern(cls.cases)
        return cls._intern(tuple([case for case in cls.cases if case in names]))

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        return cls(*map(_case_name, body.split(cls.separator.strip())))

    def __contains__(self, name: str) -> bool:
        return name in self.value

    def __iter__(self) -> Iterator[str]:
        return iter(self.value)

    def __and__(self, other: Self) -> Self:
        return type(self)(*[name for name in self.value if name in other.value])

    def __or__(self, other: Self) -> Self:
        return type(self)(*self.value, *other.value)

    @property
    def bare(self) -> str:
        if self.everything and self.value == self.cases:
            return self.everything
        return self.separator.join(self.value) or self.nothing

    def spell(self, show: Show) -> str:
        return f"#{self.mnemonic}<{self.bare}>"


def _case_name(text: str) -> str:
    name = text.strip().strip('"')
    if not name:
        raise ValueError("expected valid keyword or string")
    return name


def _unknown_case(name: str, cases: Iterable[str]) -> ValueError:
    return ValueError(f"expected {name} to be one of: {', '.join(cases)}")
