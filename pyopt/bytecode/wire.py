"""The format's codes, and its numbers, blobs and sections in both directions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mmap import mmap

MAGIC = b"ML\xefR"
PADDING = b"\xcb"

# The version of the format that brought each feature.
DIALECT_VERSIONS, REGION_SECTIONS, USE_ORDERS, OPTIONAL_LOCATIONS, PROPERTIES, SPARSE_SEGMENTS = (
    range(1, 7)
)
NEWEST_VERSION = 6

# The parts that an op has.
HAS_ATTRIBUTES, HAS_RESULTS, HAS_OPERANDS, HAS_SUCCESSORS = 1, 2, 4, 8
HAS_REGIONS, HAS_USE_ORDERS, HAS_PROPERTIES = 16, 32, 64

BLOB, BOOLEAN, STRING = range(3)  # The kinds of resource.

Chunk = bytes | bytearray | memoryview


class Section(IntEnum):
    STRINGS, NAMES, ENTRIES, ENTRY_SIZES, IR = range(5)
    RESOURCES, RESOURCE_SIZES, DIALECT_VERSION, PROPERTIES = range(5, 9)


class AttributeCode(IntEnum):
    ARRAY, DICTIONARY, STRING, TYPED_STRING, FLAT_SYMBOL, SYMBOL, TYPE, UNIT = range(8)
    INTEGER, FLOAT, CALL_SITE, FILE_POINT, FUSED, FUSED_WITH_METADATA, NAME, UNKNOWN = range(8, 16)
    RESOURCE, DENSE_ARRAY, DENSE, DENSE_STRINGS, SPARSE, DISTINCT, FILE_RANGE = range(16, 23)


class TypeCode(IntEnum):
    INTEGER, INDEX, FUNCTION, BF16, F16, F32, F64, F80, F128, COMPLEX = range(10)
    MEMREF, MEMREF_IN_SPACE, NONE, TENSOR, ENCODED_TENSOR, TUPLE = range(10, 16)
    UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE, UNRANKED_TENSOR = range(16, 19)
    VECTOR, SCALABLE_VECTOR = range(19, 21)


FLOAT_CODES = {code.name.lower(): code for code in map(TypeCode, range(3, 9))}
SIGNEDNESS = ("", "s", "u")

_WORD = 2**64 - 1


class Unreadable(Exception):
    """What is wrong at some `offset` of a file."""

    def __init__(self, problem: str, offset: int) -> None:
        super().__init__(problem)
        self.offset = offset


class Cursor:
    """Reads the bytes of a file from `at` up to `end`."""

    __slots__ = ("data", "at", "end")

    def __init__(self, data: bytes | mmap, at: int, end: int) -> None:
        self.data, self.at, self.end = data, at, end

    @property
    def left(self) -> int:
        return self.end - self.at

    def error(self, problem: str) -> Unreadable:
        return Unreadable(problem, self.at)

    def finish(self, what: str) -> None:
        if self.left:
            raise self.error(f"unexpected bytes after {what}")

    def copy(self) -> Cursor:
        return Cursor(self.data, self.at, self.end)

    def part(self, size: int) -> Cursor:
        """Skips some bytes, for another cursor to read."""
        start = self.at
        if size > self.end - start:
            raise self.error(f"expected {size} bytes, but only {self.left} remain")
        self.at += size
        return Cursor(self.data, start, self.at)

    def take(self, size: int) -> bytes:
        return self.data[self.part(size).at : self.at]

    def view(self, size: int) -> memoryview:
        """Like `take`, without a copy."""
        return memoryview(self.data)[self.part(size).at : self.at]

    def byte(self) -> int:
        if self.at >= self.end:
            raise self.error("unexpected end of data")
        self.at += 1
        return self.data[self.at - 1]

    def number(self) -> int:
        """The first byte has as many low zeros as there are further bytes."""
        at, data = self.at, self.data
        if at >= self.end:
            raise self.error("unexpected end of data")
        first = data[at]
        if first & 1:
            self.at = at + 1
            return first >> 1
        if first & 6 and at + 3 <= self.end:  # Two or three bytes, which is the rest of most files.
            if first & 2:
                self.at = at + 2
                return first >> 2 | data[at + 1] << 6
            self.at = at + 3
            return first >> 3 | data[at + 1] << 5 | data[at + 2] << 13
        size = (first & -first).bit_length() or 9
        self.at = end = at + size
        if end > self.end:
            raise Unreadable("unexpected end of data", at)
        return int.from_bytes(data[at:end], "little") >> (size if first else 8)

    def numbers(self) -> list[int]:
        """A count, and that many numbers. Ops have two such lists, so short ones are quick."""
        at, data = self.at, self.data
        if at + 1 < self.end:
            if data[at] == 3:
                self.at = at + 1
                return [self.number()]
            if data[at] == 5:
                self.at = at + 1
                return [self.number(), self.number()]
        return [self.number() for _ in self.count()]

    def flagged(self) -> tuple[int, int]:
        """A number, and the flag in its lowest bit."""
        return divmod(self.number(), 2)

    def signed(self) -> int:
        number = self.number()
        return number >> 1 ^ -(number & 1)

    def count(self) -> range:
        """How many items follow. Each takes a byte at least, which bounds what is allocated."""
        return self.bounded(self.number())

    def bounded(self, count: int) -> range:
        if count > self.end - self.at:
            raise self.error(f"expected {count} items, but only {self.left} bytes remain")
        return range(count)

    def index(self, size: int, what: str) -> int:
        return self.checked(self.number(), size, what)

    def checked(self, index: int, size: int, what: str) -> int:
        if index >= size:
            raise self.error(f"invalid {what} index {index}")
        return index

    def bits(self, width: int) -> int:
        """An integer, or the bits of a float."""
        if width <= 8:
            return self.byte() & (1 << width) - 1
        if width <= 64:
            return self.signed() & (1 << width) - 1
        words = [(self.signed() & _WORD).to_bytes(8, "little") for _ in self.count()]
        return int.from_bytes(b"".join(words), "little") & (1 << width) - 1

    def terminated(self) -> bytes:
        end = self.data.find(b"\0", self.at, self.end)
        if end < 0:
            raise self.error("expected a string that ends with a null character")
        return self.take(end + 1 - self.at)[:-1]

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1 or alignment >> 32:
            raise self.error(f"invalid alignment {alignment}")
        if self.take(-self.at % alignment).strip(PADDING):
            raise self.error("unexpected bytes in the padding")

    def section(self) -> tuple[Section, Cursor]:
        is_aligned, code = divmod(self.byte(), 128)
        section, size = Section(self.checked(code, len(Section), "section")), self.number()
        if is_aligned:
            self.align(self.number())
        return section, self.part(size)

    def nested(self, expected: Section) -> Cursor:
        section, contents = self.section()
        if section is not expected:
            raise contents.error(f"expected section {expected}, but found section {section}")
        return contents


class Buffer(bytearray):
    """Writes what a `Cursor` reads."""

    def number(self, number: int) -> None:
        if number < 128:
            self.append(number << 1 | 1)
        elif (size := (number.bit_length() + 6) // 7) <= 8:
            self.extend(((number << 1 | 1) << size - 1).to_bytes(size, "little"))
        else:
            self.extend((number << 8).to_bytes(9, "little"))

    def flagged(self, number: int, flag: object) -> None:
        self.number(number << 1 | bool(flag))

    def numbers(self, numbers: Sequence[int]) -> None:
        self.number(len(numbers))
        for number in numbers:
            self.number(number)

    def signed(self, number: int) -> None:
        self.number(_zigzag(number))

    def signed_numbers(self, numbers: Iterable[int]) -> None:
        self.numbers([_zigzag(number) for number in numbers])

    def bits(self, bits: int, width: int) -> None:
        if width <= 8:
            self.append(bits)
        elif width <= 64:
            self.signed(bits)
        else:
            data = bits.to_bytes((bits.bit_length() + 63) // 64 * 8 or 8, "little")
            starts = range(0, len(data), 8)
            self.signed_numbers(int.from_bytes(data[at : at + 8], "little") for at in starts)

    def blob(self, data: Chunk) -> None:
        self.number(len(data))
        self.extend(data)


def _zigzag(number: int) -> int:
    """Of its low 64 bits, with the sign moved to the bottom."""
    return (number << 1 ^ -(number >> 63 & 1)) & _WORD


class Chunks(list[Chunk]):
    """Output that is never joined, so that weights are not copied."""

    size = 0
    alignment = 1  # That its start needs.

    def add(self, *chunks: Chunk) -> None:
        self.extend(chunks)
        self.size += sum(map(len, chunks))

    def align(self, alignment: int) -> None:
        self.alignment = max(self.alignment, alignment)
        self.add(PADDING * (-self.size % alignment))

    def section(self, section: Section, contents: Sequence[Chunk], alignment: int = 1) -> None:
        head = Buffer([section | (128 if alignment > 1 else 0)])
        head.number(sum(map(len, contents)))
        if alignment > 1:
            head.number(alignment)
        self.add(head)
        self.align(alignment)
        self.add(*contents)
