"""How values of LLVM's types are held, and the bytes that they are stored as."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from ....dialects import llvm
from ....dialects.elementwise import like
from ....dialects.llvm.sizes import member_offsets, width_of
from ....ir import Type
from ....ir.attributes import wrap_integer
from ....ir.types import I64, FloatType, IntegerType, VectorType, element_type
from ...lanes import shape_of
from ...values import UNDEFINED, Tensor

Aggregate = llvm.ArrayType | llvm.StructType


def numeric(type: Type) -> Type:
    """With `i64` for a pointer."""
    return like(type, I64) if isinstance(element_type(type), llvm.PointerType) else type


def members_of(type: Aggregate) -> list[tuple[int, Type]]:
    """Where each member starts, and its type."""
    if isinstance(type, llvm.StructType):
        return list(zip(member_offsets(type), type.elements))
    step = size_of(type.element)
    return [(position * step, type.element) for position in range(type.size)]


def vector_of(lanes: Sequence[Any], type: Type) -> Tensor:
    return Tensor.of(lanes, [len(lanes)], numeric(element_type(type)))


def lane_count(type: Type) -> int:
    assert isinstance(type, VectorType)
    return prod(shape_of(type))


def unscaled(type: Type) -> Type:
    """With each scalable vector as long as it is in this run."""
    if isinstance(type, llvm.ArrayType):
        return llvm.ArrayType(type.size, unscaled(type.element))
    return VectorType(shape_of(type), type.element) if isinstance(type, VectorType) else type


def size_of(type: Type) -> int:
    """In bytes, as an element of an array."""
    return llvm.size_in_bytes(unscaled(type))


def filled(type: Type, number: Any) -> Any:
    """A value whose every number is this one, or `UNDEFINED`."""
    if isinstance(type, llvm.ArrayType):
        return (filled(type.element, number),) * type.size
    if isinstance(type, llvm.StructType):
        return tuple([filled(element, number) for element in type.elements])
    if isinstance(type, VectorType):
        return vector_of([number] * lane_count(type), type)
    return float(number) if isinstance(type, FloatType) and number is not UNDEFINED else number


def to_bits(value: Any, type: Type) -> tuple[int, int]:
    """The bits of what is not an aggregate, and which of them are undefined."""
    if value is UNDEFINED:
        return 0, (1 << width_of(type)) - 1
    if isinstance(type, VectorType):
        bits = missing = 0
        for lane in reversed(value.scalars()):
            low, unknown = to_bits(lane, type.element)
            width = width_of(type.element)
            bits, missing = bits << width | low, missing << width | unknown
        return bits, missing
    number = type.format.from_float(value) if isinstance(type, FloatType) else value
    return number % (1 << width_of(type)), 0


def from_bits(bits: int, missing: int, type: Type) -> Any:
    if isinstance(type, VectorType):
        shifts = [lane * width_of(type.element) for lane in range(lane_count(type))]
        return vector_of([from_bits(bits >> n, missing >> n, type.element) for n in shifts], type)
    limit = 1 << width_of(type)
    if missing % limit:
        return UNDEFINED
    if isinstance(type, FloatType):
        return type.format.to_float(bits % limit)
    return wrap_integer(bits, type if isinstance(type, IntegerType) else I64)


def stored_size(type: Type) -> int:
    """How many bytes a load or a store touches."""
    return size_of(type) if isinstance(type, Aggregate) else -(-width_of(unscaled(type)) // 8)


def encode(value: Any, type: Type, data: memoryview, missing: memoryview) -> None:
    """Writes the value's bytes, and for each of them which bits are undefined."""
    if isinstance(type, Aggregate):
        for (start, member), part in zip(members_of(type), value):
            encode(part, member, data[start:], missing[start:])
        return
    size = stored_size(type)
    data[:size], missing[:size] = (n.to_bytes(size, "little") for n in to_bits(value, type))


def decode(type: Type, data: memoryview, missing: memoryview) -> Any:
    if isinstance(type, Aggregate):
        return tuple([decode(t, data[start:], missing[start:]) for start, t in members_of(type)])
    size = stored_size(type)
    return from_bits(
        int.from_bytes(data[:size], "little"), int.from_bytes(missing[:size], "little"), type
    )
