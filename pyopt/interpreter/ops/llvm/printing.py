"""The print and check functions that take addresses: those of strings, and of descriptors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from ....dialects import llvm
from ....dialects.elementwise import as_signed, as_unsigned
from ....ir import Type
from ....ir.attributes import from_bytes
from ....ir.types import I8, I64, INDEX, ComplexType
from ...errors import Trap, UndefinedUse, Unsupported
from ...library import count_mismatches, elements_of, print_elements
from ...machine import Machine
from ...runner import C_INTERFACE, UNDEFINED_TEXT, Elements, memref_printer, verified_element
from ...values import UNDEFINED, Scalar, Tensor
from .memory import memory_of

_UNRANKED = llvm.ArrayType(2, I64)  # A rank, and the address of a descriptor.
_CONVERSION = re.compile(r"(%[-+ #0]*\d{0,3}(?:\.\d{0,3})?)(l*|z)(.?)", re.DOTALL)


def call_printer(m: Machine, name: str, arguments: Sequence[Any]) -> Scalar | None:
    """Its result, or None if there is no such function of those arguments."""
    match name, arguments:
        case "printString" | "puts", [address]:
            text = _string_at(m, address) + "\n" * (name == "puts")
        case "printf", [address, *values]:
            text = _formatted(m, _string_at(m, address), values)
        case _:
            return _call_with_buffers(m, name, arguments)
    m.printed.append(text)
    return len(text)


def _string_at(m: Machine, address: Any) -> str:
    data = bytearray()
    while byte := _read(m, address, I8):
        data.append(byte % 256)
        address += 1
    return from_bytes(bytes(data))


def _read(m: Machine, address: Any, type: Type) -> Any:
    value = memory_of(m).read(address, type)
    if value is UNDEFINED or (isinstance(value, tuple) and UNDEFINED in value):
        raise UndefinedUse
    return value


def _formatted(m: Machine, format: str, values: list[Any]) -> str:
    def convert(found: re.Match[str]) -> str:
        flags, length, letter = found.groups()
        if letter == "%":
            return letter
        if not values:
            raise Trap("gives printf too few arguments")
        if (value := values.pop(0)) is UNDEFINED:
            return UNDEFINED_TEXT
        if isinstance(value, int) and letter and letter in "diuxXoc":
            read = as_signed if letter in "di" else as_unsigned
            value = read(value, 8 if letter == "c" else 64 if length else 32)
        elif isinstance(value, int) and letter == "s":
            value = _string_at(m, value)
        elif not (isinstance(value, float) and letter and letter in "fFeEgG"):
            raise Unsupported(f"cannot print {value} as '{found[0]}'")
        text: str = (flags + letter) % value
        return text

    return _CONVERSION.sub(convert, format)


def _call_with_buffers(m: Machine, name: str, arguments: Sequence[Any]) -> Scalar | None:
    is_indirect = name.startswith(C_INTERFACE)
    count = len(arguments) if is_indirect else len(arguments) - 1  # Else a rank comes first.

    def buffers(element: Type, rank: int | None = None) -> list[Elements]:
        if not is_indirect:
            return [_elements_at(m, element, arguments[0], each) for each in arguments[1:]]
        if rank is not None:
            return [_elements_at(m, element, rank, each) for each in arguments]
        return [_elements_at(m, element, *_read(m, each, _UNRANKED)) for each in arguments]

    if (printer := memref_printer(name)) and count == 1:
        print_elements(m, printer, *buffers(printer.element, printer.rank))
        return 0
    if (element := verified_element(name)) and count == 2:
        return count_mismatches(m, element, *buffers(element))
    return None


def _elements_at(m: Machine, element: Type, rank: Any, address: Any) -> Elements:
    aligned, offset, sizes, strides = descriptor_at(m, rank, address)
    element = I64 if element is INDEX else element
    stored = llvm.ArrayType(2, element.element) if isinstance(element, ComplexType) else element
    places = positions(offset, sizes, strides)
    size, memory = llvm.size_in_bytes(stored), memory_of(m)
    numbers = [memory.read(aligned + place * size, stored) for place in places]
    if stored is not element:
        numbers = [UNDEFINED if UNDEFINED in parts else complex(*parts) for parts in numbers]
    return elements_of(Tensor.of(numbers, sizes, element), aligned, offset, strides)


def descriptor_at(
    m: Machine, rank: Any, address: Any
) -> tuple[int, int, Sequence[int], Sequence[int]]:
    """A ranked buffer's aligned address, offset, sizes and strides."""
    if rank is UNDEFINED or rank < 0:
        raise Trap("uses a buffer whose rank is undefined or negative")
    _, aligned, offset, *numbers = _read(m, address, llvm.ArrayType(3 + 2 * rank, I64))
    return aligned, offset, m.allocate(numbers[:rank]), numbers[rank:]


def positions(offset: int, sizes: Sequence[int], strides: Sequence[int]) -> list[int]:
    """Those of a buffer's elements, in row-major order."""
    steps = [[index * stride for index in range(size)] for size, stride in zip(sizes, strides)]
    return [offset + sum(terms) for terms in product(*steps)]
