"""Constants and elementwise ops of any dialect, and what tensors and buffers have in common."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from ...dialects import arith, builtin, complex, ub
from ...dialects.elementwise import Elementwise, like
from ...dialects.shaped.dims import DimLike, RankLike
from ...ir import Attribute, Op, Type, Value
from ...ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from ...ir.elements import DenseElementsAttr, DenseResourceAttr, SparseElementsAttr, storage_size
from ...ir.interfaces import SliceLike
from ...ir.types import I64, INDEX, RankedType, ShapedType, element_type
from ..elements import Array, converted, storage_dtype
from ..errors import SizeTrap, Trap, Unsupported
from ..kernels import apply_to_scalars, apply_to_tensors
from ..lanes import shape_of
from ..machine import Machine, semantics, unreachable
from ..values import UNDEFINED, Tensor, check_shape


def constant_value(m: Machine, attribute: Attribute | None, type: Type) -> Any:
    match attribute:
        case IntegerAttr() | FloatAttr():
            return Tensor.full((), attribute.value, type).at(())
        case ArrayAttr(elements=(FloatAttr() as real, FloatAttr() as imaginary)):
            return np.complex128(real.value, imaginary.value).item()
        case DenseElementsAttr() | DenseResourceAttr() | SparseElementsAttr():
            assert isinstance(type, RankedType)
            m.allocate(shape_of(type))
            return Tensor(_elements(attribute, type))
    raise Unsupported("cannot compute with this kind of constant")


def _elements(attribute: Attribute, type: RankedType) -> Array:
    element = type.element
    if isinstance(attribute, SparseElementsAttr):
        values = _elements(attribute.values, attribute.values.type)
        places = np.reshape(attribute.indices.integers(), (-1, type.rank))
        dense = np.zeros(type.shape, values.dtype)
        dense[tuple(places.T)] = values
        return dense
    data, size, dtype = _stored(attribute), storage_size(element), storage_dtype(element)
    if dtype.itemsize == size and dtype.kind != "O":
        flat = converted(np.frombuffer(data, dtype), element)
    else:
        words = [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
        flat = converted(np.array([IntegerAttr(w, element).value for w in words], object), element)
    if len(flat) == 1:
        return np.broadcast_to(flat.reshape(()), shape_of(type))
    return flat.reshape(type.shape)


def _stored(attribute: Attribute) -> bytes | memoryview:
    if isinstance(attribute, DenseElementsAttr):
        return attribute.data
    if isinstance(attribute, DenseResourceAttr) and (blob := attribute.whole_blob) is not None:
        return blob
    raise Unsupported("the file does not hold this constant's elements")


@semantics(arith.Constant, complex.Constant)
def constant(m: Machine, op: Op) -> Any:
    if op not in m.constants:
        m.constants[op] = constant_value(m, op.constant, op.results[0].type)
    return m.constants[op]


semantics(ub.Unreachable)(unreachable)


@semantics(ub.Poison)
def poison(m: Machine, op: Op) -> Any:
    return m.undefined(op.results[0].type)


@semantics(Elementwise)
def elementwise(m: Machine, op: Elementwise) -> Any:
    if not isinstance(op.results[0].type, ShapedType):
        return apply_to_scalars(m, op, m.all(op.operands))
    if isinstance(op, arith.Select) and not isinstance(op.operands[0].type, ShapedType):
        (chosen,) = apply_to_scalars(m, op, m.all(op.operands))
        return m.undefined(op.results[0].type) if chosen is UNDEFINED else chosen
    tensors = [m.tensor(operand) for operand in op.operands]
    for position, tensor in enumerate(tensors):
        check_shape(tensor.shape, tensors[0].shape, f"operand #{position}")
    results = apply_to_tensors(m, op, tensors)
    return results if len(results) > 1 else results[0]


@semantics(builtin.UnrealizedConversionCast)
def unrealized_conversion_cast(m: Machine, op: Op) -> Any:
    def held_as(types: Sequence[Type]) -> list[Type]:
        return [like(type, I64) if element_type(type) is INDEX else type for type in types]

    old, new = held_as(op.operand_types), held_as(op.result_types)
    if old == new:
        return m.all(op.operands)
    from .llvm.seams import recast

    if len(old) == len(new) == 1 and (value := recast(m[op.operands[0]], *old, *new)) is not None:
        return [value]
    raise Unsupported(f"cannot run '{op.name}' between different types")


@semantics(DimLike)
def dim(m: Machine, op: Op) -> int:
    shape, position = m.shape(op.operands[0]), m.integer(op.operands[1])
    if not 0 <= position < len(shape):
        raise Trap(f"asks for dimension {position} of a value of rank {len(shape)}")
    return shape[position]


@semantics(RankLike)
def rank(m: Machine, op: Op) -> int:
    return len(m.shape(op.operands[0]))


def slice_of(m: Machine, op: SliceLike) -> tuple[list[int], list[int], list[int]]:
    return m.integers(op.offsets), m.integers(op.sizes), m.integers(op.strides)


def sized(m: Machine, type: RankedType, dynamic_sizes: Sequence[Value]) -> Sequence[int]:
    """The shape of something that is about to be made."""
    given = iter(m.integers(dynamic_sizes))
    return m.allocate([next(given) if size < 0 else size for size in type.shape])


def check_regrouping(
    collapsed: Sequence[int], expanded: Sequence[int], groups: Sequence[Sequence[int]]
) -> None:
    for size, group in zip(collapsed, groups):
        sizes = [expanded[dim] for dim in group]
        if min(sizes) < 0 or prod(sizes) != size:
            raise SizeTrap(f"cannot split a size of {size} into {sizes}", size, prod(sizes) or 64)
