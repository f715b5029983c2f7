"""Arithmetic on strides, and the constraints that the dialect's ops share."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir import Type
from ...ir.attributes import StridedLayoutAttr
from ...ir.constraints import I64_ATTR, Constraint
from ...ir.types import DYNAMIC, MemRefType, UnrankedMemRefType

STRIDED = Constraint(
    "strided memref of any type values", MemRefType, lambda t: t.strides_and_offset()
)
ALIGNMENT = I64_ATTR.where(
    "whose value is positive and whose value is a power of two > 0",
    lambda n: n > 0 and n.bit_count() == 1,
)


def layout_of(type: Type) -> tuple[tuple[int, ...], int]:
    """The strides and offset of a type that is known to have them."""
    layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
    assert layout is not None, type
    return layout


def descriptor(type: Type) -> list[int]:
    """The offset, then the sizes, then the strides."""
    assert isinstance(type, MemRefType)
    strides, offset = layout_of(type)
    return [offset, *type.shape, *strides]


def has_static_layout(type: MemRefType) -> bool:
    layout = type.strides_and_offset()
    return layout is not None and DYNAMIC not in (*layout[0], layout[1])


def strided(like: Type, shape: Iterable[int], strides: Iterable[int], offset: int) -> MemRefType:
    """A type with the element and memory space of `like`."""
    assert isinstance(like, MemRefType | UnrankedMemRefType)
    return MemRefType(shape, like.element, StridedLayoutAttr(strides, offset), like.memory_space)


def times(a: int, b: int) -> int:
    """The product of two numbers that may be `DYNAMIC`."""
    return 0 if 0 in (a, b) else _known(a * b, a, b)


def plus(a: int, b: int) -> int:
    return _known(a + b, a, b)


def _known(result: int, a: int, b: int) -> int:
    return result if DYNAMIC not in (a, b) and abs(result) < -DYNAMIC else DYNAMIC


def may_equal(a: int, b: int) -> bool:
    return a == b or DYNAMIC in (a, b)
