"""What the functions of MLIR's runner libraries print, from plain numbers and arrays.

None, or a masked element, is an undefined number.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Sequence
from math import copysign, isnan
from typing import Any, NamedTuple

import numpy as np

from ..ir import Type
from ..ir.types import (
    BF16,
    F16,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    ComplexType,
    FunctionType,
    IntegerType,
)
from .elements import Array, numbers_of

UNDEFINED_TEXT = "--"


def number_text(number: Any, type: Type) -> str:
    """As C prints it: an `index` as unsigned, and a float to six digits."""
    if number is None:
        return UNDEFINED_TEXT
    if isinstance(type, ComplexType):
        return f"({number_text(number.real, F64)},{number_text(number.imag, F64)})"
    if isinstance(number, float):
        return "-nan" if isnan(number) and copysign(1, number) < 0 else f"{number:g}"
    return str(number % 2**type.width if type is INDEX or type is _U64 else int(number))


def vector_text(texts: Sequence[str], shape: Sequence[int]) -> str:
    """`( ( 1, 2 ), ( 3, 4 ) )`"""
    for size in reversed(shape or [1]):
        texts = [f"( {', '.join(texts[at : at + size])} )" for at in range(0, len(texts), size)]
    return texts[0]


def flops_text(flops: float) -> str:
    """What `printFlops` writes, to standard error."""
    return f"{flops / 1e9:f} GFLOPS\n"


_U64 = IntegerType(64, "u")
PUNCTUATION = {"no_punctuation": "", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}

# The type of each one's argument.
NUMBER_PRINTERS: dict[str, Type] = {
    "printI64": I64,
    "printU64": _U64,
    "printF16": F16,
    "printBF16": BF16,
    "printF32": F32,
    "printF64": F64,
}
MARK_PRINTERS = {f"print{mark.title()}": text for mark, text in PUNCTUATION.items() if text}
CLOCKS: dict[str, Callable[[], float]] = {"rtclock": time.time, "nanoTime": time.monotonic_ns}

_DATA = " data = \n"
C_INTERFACE = "_mlir_ciface_"
_ELEMENTS: dict[str, Type] = {
    **{str(type).upper(): type for type in (I8, I16, I32, I64, F16, BF16, F32, F64)},
    "Ind": INDEX,
    "C32": ComplexType(F32),
    "C64": ComplexType(F64),
}
_TOLERANCES: dict[Type, float] = {F32: 1e-6, F64: 1e-12}  # Relative. Other types must be equal.
_REPORTED = 10  # How many wrong elements are shown.


class Elements(NamedTuple):
    """A buffer's numbers, and where they lie."""

    array: Array
    address: int
    offset: int
    strides: Sequence[int]

    def header(self, kind: str = "") -> str:
        shape = self.array.shape
        layout = f"offset = {self.offset} sizes = {list(shape)} strides = {list(self.strides)}"
        return f"{kind}base@ = {self.address:#x} rank = {len(shape)} {layout}"


class MemRefPrinter(NamedTuple):
    """One of `printMemrefF32`, `printMemref2dF32`, `printMemrefShapeF32` and their kin."""

    element: Type
    rank: int | None  # None if it takes an unranked buffer.
    shows_data: bool

    def text(self, elements: Elements) -> str:
        header = elements.header("Unranked Memref " if self.rank is None else "Memref ")
        if not self.shows_data:
            return f"{header}\n"
        array = elements.array
        pairs = zip(numbers_of(np.ma.getdata(array)), np.ma.getmaskarray(array).flat)
        texts = [_element_text(None if is_masked else n, self.element) for n, is_masked in pairs]
        return f"{header}{_DATA}{_rows(texts, array.shape or (1,))}\n"


def _element_text(number: Any, type: Type) -> str:
    if type is I8 and number is not None:  # C++ takes it for a character.
        return bytes([number % 256]).decode(errors="surrogateescape")
    return number_text(number, type)


def _rows(texts: Sequence[str], shape: Sequence[int]) -> str:
    if not texts:
        return "[" * len(shape) + "]" * len(shape)
    for depth, size in reversed(list(enumerate(shape, 1))):
        comma = ", " + "\n" * (depth < len(shape)) + " " * depth
        texts = [f"[{comma.join(texts[at : at + size])}]" for at in range(0, len(texts), size)]
    return texts[0]


def memref_printer(name: str) -> MemRefPrinter | None:
    found = re.fullmatch(r"printMemref(?:(Shape)|(\d)d)?(\w+)", name.removeprefix(C_INTERFACE))
    if found is None or found[3] not in _ELEMENTS:
        return None
    return MemRefPrinter(_ELEMENTS[found[3]], int(found[2]) if found[2] else None, not found[1])


def verified_element(name: str) -> Type | None:
    """That of `verifyMemRefF32` or one of its kin."""
    found = re.fullmatch(r"verifyMemRef(\w+)", name.removeprefix(C_INTERFACE))
    return _ELEMENTS.get(found[1]) if found else None


def verify_elements(element: Type, actual: Elements, expected: Elements) -> tuple[int, str]:
    """How many elements differ, or -1 if the layouts do; and the report, for standard error."""
    layouts = [(each.array.shape, each.offset, *each.strides) for each in (actual, expected)]
    if layouts[0] != layouts[1]:
        return -1, actual.header() + expected.header()
    got, wanted = actual.array, expected.array
    if element in _TOLERANCES:
        with np.errstate(all="ignore"):
            is_close = abs(got - wanted) <= _TOLERANCES[element] * abs(wanted)
        is_right = is_close & np.isfinite(got) & np.isfinite(wanted)
    else:
        is_right = got == wanted
    wrong, report = np.argwhere(~is_right), ""
    for index in wrong[:_REPORTED]:
        texts = [_element_text(array.item(*index), element) for array in (got, wanted)]
        report += (
            f"{texts[0]} != {texts[1]} offset = {actual.offset + int(index @ actual.strides)}\n"
        )
    return len(wrong), report


def shows_result(type: FunctionType) -> bool:
    """Whether mlir-runner could run an entry of this type, and would print what it returns."""
    return not type.inputs and len(type.results) == 1 and type.results[0] in (I32, I64, F32)


def printout(type: FunctionType, printed: Sequence[str], results: Sequence[Array]) -> str:
    """All that mlir-runner writes to a pipe, for a program that prints.

    The entry's result overtakes the text that C holds back, which only printing a buffer sends on.
    """
    if not printed or not shows_result(type) or np.ma.is_masked(results[0]):
        return "".join(printed)
    sent = max([at for at, text in enumerate(printed, 1) if _DATA in text], default=0)
    line = f"{results[0].item():{'e' if type.results[0] is F32 else 'd'}}\n"
    return "".join([*printed[:sent], line, *printed[sent:]])
