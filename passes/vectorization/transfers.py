"""Moving a whole tensor or buffer to or from a vector that may be larger than it is."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.vector import Dim, vector_of
from pyopt.ir import Builder, Type, Value
from pyopt.ir.types import I1

from ..vector.building import poison


def filled(b: Builder, number: int, type: Type) -> Value:
    """A constant scalar or vector."""
    return Arithmetic(b).constant(number, type).value


def origin(b: Builder, shaped: Value) -> list[Value]:
    return [b.index(0)] * ranked_type(shaped).rank


def exact_dims(shaped: Value, dims: Sequence[Dim]) -> list[bool]:
    """For each dimension, whether the vector is known to be just as long."""
    return [dim == Dim(size) for dim, size in zip(dims, ranked_type(shaped).shape)]


def mask_for(b: Builder, shaped: Value, dims: Sequence[Dim]) -> Value | None:
    """The lanes that lie inside the tensor or buffer; None if all do."""
    if all(exact_dims(shaped, dims)):
        return None
    return b.value(vector.CreateMask(b.indices(sizes_of(b, shaped)), vector_of(dims, I1)))


def read_all(
    b: Builder, source: Value, dims: Sequence[Dim], padding: Value | None, *, masks: bool = True
) -> Value:
    """The lanes beyond the source hold the padding. Without `masks`, they are out of bounds."""
    type, indices = vector_of(dims, ranked_type(source).element), origin(b, source)
    padding = padding or poison(b, type.element)
    in_bounds = [masks or is_exact for is_exact in exact_dims(source, dims)]
    read = vector.TransferRead(type, source, indices, padding, in_bounds=in_bounds)
    return vector.insert_masked(b, read, mask_for(b, source, dims) if masks else None)[0]


def write_all(b: Builder, value: Value, dest: Value, *, masks: bool = True) -> Sequence[Value]:
    """The lanes beyond the destination are dropped."""
    dims = vector.dims_of(value.type)
    in_bounds = [masks or is_exact for is_exact in exact_dims(dest, dims)]
    write = vector.TransferWrite(value, dest, origin(b, dest), in_bounds=in_bounds)
    return vector.insert_masked(b, write, mask_for(b, dest, dims) if masks else None)
