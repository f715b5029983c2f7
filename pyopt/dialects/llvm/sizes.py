"""Where values lie in memory: on a 64-bit target, on which each number is aligned to its size."""

from __future__ import annotations

import re
from functools import cache

from ...ir import Op, Type
from ...ir.attributes import StringAttr
from ...ir.types import FloatType, IntegerType, VectorType
from .types import ArrayType, StructType

POINTER_WIDTH = 64


def declared_pointer_widths(module: Op) -> dict[int, int]:
    """In bits, for each address space that the `llvm.data_layout` mentions, as `p3:32:32` does."""
    layout = module.attributes.get("llvm.data_layout")
    text = layout.value if isinstance(layout, StringAttr) else ""
    entries = re.findall(r"(?:^|-)p(\d{0,8}):(\d{1,8})\b", text)
    return {int(space or 0): int(width) for space, width in entries}


def _round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


@cache
def alignment_of(type: Type) -> int:
    if isinstance(type, ArrayType):
        return alignment_of(type.element)
    if isinstance(type, StructType):
        return 1 if type.is_packed else max(map(alignment_of, type.elements), default=1)
    return size_in_bytes(type)


@cache
def member_offsets(type: StructType) -> tuple[int, ...]:
    """Where each element starts, and last where the struct ends."""
    offsets, end = [], 0
    for element in type.elements:
        offsets.append(end if type.is_packed else _round_up(end, alignment_of(element)))
        end = offsets[-1] + size_in_bytes(element)
    return (*offsets, _round_up(end, alignment_of(type)))


@cache
def size_in_bytes(type: Type) -> int:
    """The distance between neighbours in an array."""
    if isinstance(type, ArrayType):
        return type.size * size_in_bytes(type.element)
    if isinstance(type, StructType):
        return member_offsets(type)[-1]
    return 1 << (max(1, -(-width_of(type) // 8)) - 1).bit_length()


def width_of(type: Type) -> int:
    """In bits, of a number, a pointer or a vector."""
    if isinstance(type, VectorType):
        return type.num_elements * width_of(type.element)
    return type.width if isinstance(type, IntegerType | FloatType) else POINTER_WIDTH
