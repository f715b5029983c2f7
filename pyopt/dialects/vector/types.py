"""The types that vector ops accept, and arithmetic on their dimensions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...ir import Op, Type, Value
from ...ir.constraints import Constraint
from ...ir.types import I1, FloatType, IndexType, IntegerType, VectorType, element_type
from ..common import check_that

ANY_VECTOR = Constraint("vector of any type values", VectorType)
VECTOR = Constraint(ANY_VECTOR.summary, VectorType, lambda t: t.rank)
FIXED_VECTOR = Constraint(
    "fixed-length vector of any type values", VectorType, lambda t: not t.is_scalable
)
ANY_MASK = Constraint(
    "vector of 1-bit signless integer values", VectorType, lambda t: t.element is I1
)
MASK = Constraint(ANY_MASK.summary, VectorType, lambda t: t.rank and t.element is I1)


class Dim(NamedTuple):
    """One dimension of a vector. A scalable one has `size * vscale` elements."""

    size: int
    scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.scalable else str(self.size)


UNIT_DIM = Dim(1)


def dims_of(type: Type) -> list[Dim]:
    """A scalar has none."""
    return list(map(Dim, type.shape, type.scalable)) if isinstance(type, VectorType) else []


def rank_of(type: Type) -> int:
    return type.rank if isinstance(type, VectorType) else 0


def vector_of(dims: Iterable[Dim], element: Type) -> VectorType:
    dims = list(dims)
    return VectorType([dim.size for dim in dims], element, [dim.scalable for dim in dims])


def vector_or_scalar(dims: Iterable[Dim], element: Type) -> Type:
    """The element itself if there are no dimensions."""
    vector = vector_of(dims, element)
    return vector if vector.rank else element


def without_unit_dims(type: Type) -> list[Dim]:
    return [dim for dim in dims_of(type) if dim != UNIT_DIM]


def vector_type(value: Value) -> VectorType:
    """The type of a value that is known to be a vector."""
    assert isinstance(value.type, VectorType), value.type
    return value.type


def element_width(type: Type) -> int:
    """In bits. What is no number counts as a pointer."""
    element = element_type(type)
    return element.width if isinstance(element, IntegerType | IndexType | FloatType) else 64


def check_element(op: Op, operand: Value, role: str) -> None:
    is_same = element_type(operand.type) is element_type(op.results[0].type)
    check_that(op, is_same, f"{role} and result have same element type")
