"""Constant vectors, as the folders take them apart and put them together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...ir import Attribute, Type, Value, constant_of
from ...ir.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from ...ir.elements import DenseElementsAttr, storage_size
from ...ir.folding import constant_scalar
from ...ir.types import VectorType, contiguous_strides
from ..ub import POISON

FOLDED_ELEMENTS = 256  # A longer constant is not copied for the sake of one of several users.
MOST_LISTED = 1 << 16  # No rewrite spells out the elements of a longer vector.


def is_poison(value: Value) -> bool:
    return constant_of(value) is POISON


def dense_of(value: Value) -> DenseElementsAttr | None:
    constant = constant_of(value)
    return constant if isinstance(constant, DenseElementsAttr) else None


def number_of(value: Value) -> IntegerAttr | FloatAttr | None:
    """A constant scalar, or every element of a constant vector."""
    number = constant_scalar(value)
    return number if isinstance(number, IntegerAttr | FloatAttr) else None


def uniform(value: Value, type: Type) -> Attribute | None:
    """A constant of `type` that is what `value` is throughout: one number, or poison."""
    if (number := number_of(value)) is None:
        return POISON if is_poison(value) else None
    return DenseElementsAttr.splat_of(type, number) if isinstance(type, VectorType) else number


def booleans(value: bool, type: Type) -> Attribute:
    assert isinstance(type, VectorType)
    return DenseElementsAttr.splat_of(type, TRUE if value else FALSE)


def box(shape: Sequence[int], origin: Sequence[int], sizes: Sequence[int] = ()) -> list[int]:
    """The flat positions in a box. It lacks leading `sizes` of 1, and trailing offsets of 0."""
    sizes = [*[1] * (len(shape) - len(sizes)), *sizes]
    strides = contiguous_strides(shape)
    positions = [sum(offset * stride for offset, stride in zip(origin, strides))]
    for size, stride in zip(sizes, strides):
        positions = [start + step * stride for start in positions for step in range(size)]
    return positions


def picked(table: DenseElementsAttr, positions: Iterable[int], type: VectorType) -> Attribute:
    """The elements of a table that is no splat, at some flat positions."""
    size = storage_size(type.element)
    parts = [table.data[at * size : (at + 1) * size] for at in positions]
    return DenseElementsAttr(type, b"".join(parts))


def overwritten(dest: Value[VectorType], origin: Sequence[int], value: Value) -> Attribute | None:
    """`dest` with `value` at `origin`, if both are constant."""
    old, number, type = dense_of(dest), number_of(value), dest.type
    new = dense_of(value) or (number and DenseElementsAttr.splat_of(type.with_shape(()), number))
    if old is None or not isinstance(new, DenseElementsAttr) or type.is_scalable:
        return None
    if old.is_splat and old.data == new.data:
        return old
    if type.num_elements > MOST_LISTED:
        return None
    size, data, parts = storage_size(type.element), _every_element(old), _every_element(new)
    for lane, at in enumerate(box(type.shape, origin, new.type.shape)):
        data[at * size : (at + 1) * size] = parts[lane * size : (lane + 1) * size]
    return DenseElementsAttr(type, bytes(data))


def _every_element(table: DenseElementsAttr) -> bytearray:
    return bytearray(table.data) * (table.type.num_elements if table.is_splat else 1)
