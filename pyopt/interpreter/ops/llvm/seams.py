"""The casts between a value and its lowered form, in a program that is only partly lowered."""

from __future__ import annotations

from typing import Any

from ....dialects import llvm
from ....ir import Type
from ....ir.types import ComplexType, VectorType
from ...lanes import shape_of
from ...values import UNDEFINED, Tensor
from .computing import nested


def are_alike(old: Type, new: Type) -> bool:
    """Whether one type is a vector or a complex number, and the other has its parts."""
    return _numbers_in(old) is not None and _numbers_in(old) == _numbers_in(new)


def recast(value: Any, old: Type, new: Type) -> Any:
    """None unless the types are alike."""
    if not are_alike(old, new):
        return None
    if isinstance(old, ComplexType):
        return (value, value) if value is UNDEFINED else (value.real, value.imag)
    if isinstance(new, ComplexType):
        return UNDEFINED if UNDEFINED in value else complex(*value)
    if isinstance(new, VectorType):
        return Tensor.of(_flattened(value), shape_of(new), new.element)
    return nested(_flattened(value), new)


def _numbers_in(type: Type) -> tuple[tuple[int, ...], Type] | None:
    """Their shape and their type."""
    match type:
        case VectorType():
            return shape_of(type) or (1,), type.element
        case ComplexType(element=part):
            return (), part
        case llvm.StructType(elements=(part, other)) if part is other:
            return (), part
        case llvm.ArrayType() if (row := _numbers_in(type.element)) and row[0]:
            return (type.size, *row[0]), row[1]
    return None


def _flattened(rows: Any) -> list[Any]:
    if isinstance(rows, Tensor):
        return rows.scalars()
    return [number for row in rows for number in _flattened(row)]
